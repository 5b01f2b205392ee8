// What the author of a language or an output needs. The built-in ones have nothing else. `docs/kits.md` describes each
// export, and `test/package/exports.test.ts` pins the list.

export { matchAt } from "../../core/text.ts";
// Writing a map.
export { entryPoints } from "../../engine/map/entry-points.ts";
// Routes.
export { UNKNOWN_PREFIX } from "../../engine/map/routes.ts";
export { chainInCycle } from "../../engine/map/shortest-path.ts";
export { sectionText, toSections } from "../../engine/outline/sections.ts";
// Asking the map.
export { type Outgoing, type Reference, References } from "../../engine/references/references.ts";
export type { Located } from "../../engine/references/subject.ts";
export { lookUpTarget } from "../../engine/references/targets.ts";
export { presetsFor } from "../../engine/session/hints.ts";
export { count } from "../../engine/text/count.ts";
// Reading with regular expressions.
export { lineFinder } from "../../engine/text/line-finder.ts";
export { clipped, header, quoted, wrapList, wrapText } from "../../engine/text/lines.ts";
export { lineRange, qualifiedName } from "../../engine/text/symbols.ts";
export { bytesOfNumbers, keptNumbers } from "../../engine/words/kept-numbers.ts";
// Building on JavaScript.
export * from "./javascript-syntax/ast.ts";
export * from "./javascript-syntax/nodes.ts";
export {
  clipType,
  joinWords,
  printAnnotation,
  printCallSignature,
  printDecorators,
  printHeritage,
  printNode,
  printParameter,
  printValueType,
} from "./javascript-syntax/print.ts";
export { joinLists } from "./join-lists.ts";
export { type FileContents, keepLines, keptLines } from "./kept-lines.ts";
export { linkByName, type NameFacts, type NameLinker, nameFacts, nearestPath, wholeName } from "./link-by-name.ts";
export { pathFinder } from "./path-finder.ts";
export { isPlainName, isRouteConstant, routeText } from "./plain-strings.ts";
export { type Blanked, type BlankRule, blankOut, type Syntax } from "./regex/blank.ts";
export { LineWriter, offsetAfter } from "./regex/line-writer.ts";
export { type Nesting, nesting } from "./regex/nesting.ts";
export { type TokenList, tokenizer, type Vocabulary } from "./regex/tokens.ts";
export { joinRoutes } from "./routes/join.ts";
export { HTTP_METHODS, type RouterRef, RouteTable, routeSymbol } from "./routes/table.ts";
// Reading with a grammar.
export { type Grammar, loadGrammar, type SyntaxNode, syntaxProblems } from "./tree-sitter/grammar.ts";
export { type Captures, type TreeSitterOptions, treeSitter } from "./tree-sitter/language.ts";
export { mentionsIn, pathOf } from "./tree-sitter/mentions.ts";
export type { UsageRule, UsageTable } from "./tree-sitter/rules.ts";
export { type Cut, type Span, spliced } from "./tree-sitter/signature.ts";
export type { TreeNode } from "./tree-sitter/tree.ts";
export type { Role, Surroundings, TreeReader } from "./tree-sitter/usage.ts";
// Saying how a file uses names.
export * from "./usage-builder.ts";
