// The regex kit: what it takes to read a language with regular expressions instead of a parser.
export { type Blanked, type BlankRule, blankOut, type Syntax } from "./blank.ts";
export { LineWriter, matchAt, offsetAfter } from "./line-writer.ts";
export { lineFinder } from "./lines.ts";
export { type Nesting, nesting } from "./nesting.ts";
export { type TokenList, tokenizer, type Vocabulary } from "./tokens.ts";
