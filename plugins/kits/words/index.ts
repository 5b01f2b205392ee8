// The index of each file's words, which the `search` plugin keeps. For plugins that rank or search by it.
export { composed, withPlainPunctuation } from "./characters.ts";
export * from "./document.ts";
export * from "./scan.ts";
