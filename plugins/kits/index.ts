// All that plugins share. The built-in ones have nothing else, so a user's plugin can do whatever they do.

// Following an agent's session.

export { presetsFor } from "./agent/hints.ts";
export { Journal, type JournalNote, type Lead } from "./agent/journal.ts";
export { keywordsOf, MAX_PROMPT, STOP_WORDS, wordsOf } from "./agent/keywords.ts";
export { type FunctionHit, type Hit, leadOf, leadsFor } from "./agent/leads.ts";

// Asking the map.

export { WHOLE_MODULE } from "./map/exported-names.ts";
export { type FileUse, FileUses, identifiersIn } from "./map/file-uses.ts";
export { type FileContents, keepLines, keptLines } from "./map/kept-lines.ts";
export { bytesOfNumbers, keptNumbers } from "./map/kept-numbers.ts";
export { filesUnder, isWithin, repoPath } from "./map/paths.ts";
export * from "./map/roles.ts";
export * from "./map/sections.ts";
export { chainInCycle, shortestPath, staticImports } from "./map/shortest-path.ts";
export { commitOf, forkPoint, gitOf } from "./revisions.ts";

// Writing for agents.

export { count } from "./text/count.ts";
export { clipped, header, quoted, wrapList, wrapText } from "./text/lines.ts";
export { isPlainName, isRouteConstant, routeText } from "./text/secrets.ts";
export { lineRange, qualifiedName } from "./text/symbols.ts";
export { estimateCodeTokens, estimateTokens } from "./text/tokens.ts";

// Reading a language.

export * from "./javascript-syntax/index.ts";
export * from "./regex/index.ts";
export * from "./routes/index.ts";
export { type Grammar, loadGrammar, type SyntaxNode, syntaxProblems } from "./tree-sitter/grammar.ts";
export { type Captures, type TreeSitterOptions, treeSitter } from "./tree-sitter/language.ts";
export { mentionsIn, pathOf } from "./tree-sitter/mentions.ts";
export type { UsageRule, UsageTable } from "./tree-sitter/rules.ts";
export { type Cut, type Span, spliced } from "./tree-sitter/signature.ts";
export type { TreeNode } from "./tree-sitter/tree.ts";
export type { Place, TreeReader } from "./tree-sitter/usage.ts";

// Following names from file to file.

export { enclosingSymbol } from "./map/enclosing.ts";
export { unreadKinds, unsearchedFor } from "./map/unread.ts";
export * from "./references/builder.ts";
export { type Outgoing, type Reference, References } from "./references/references.ts";
export type { Located } from "./references/subject.ts";
export { expectTarget, lookUpTarget, passedOver } from "./references/targets.ts";
export { linesHolding } from "./text/whole-word.ts";
export { holdersOf } from "./words/holders.ts";
export * from "./words/index.ts";
