export * from "./regex/index.ts";
export { type Grammar, loadGrammar, type SyntaxNode, syntaxProblems } from "./tree-sitter/grammar.ts";
export { type Captures, type TreeSitterOptions, treeSitter } from "./tree-sitter/language.ts";
export { type Cut, type Span, spliced } from "./tree-sitter/signature.ts";
