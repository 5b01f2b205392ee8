// The regex kit: what it takes to read a language with regular expressions instead of a parser.
export { type Blanked, type BlankRule, blankOut, type Syntax } from "./regex-blank.ts";
export { lineFinder } from "./regex-lines.ts";
export { type Nesting, nesting } from "./regex-nesting.ts";
export { type TokenList, tokenizer, type Vocabulary } from "./regex-tokens.ts";
