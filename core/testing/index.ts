export { type Expectation, type LanguageTester, languageTester } from "./tester.ts";
