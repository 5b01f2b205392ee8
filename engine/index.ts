// The engine's face: all that the built-in plugins may ask of it. It is private, and no entry point of the package.
// The bundler gives each importer only the modules whose names it takes, so never import this file as a whole.

export { certainContext } from "./assist/certain.ts";
export { commandForTests, howToCheck } from "./assist/commands.ts";
export { documentFor } from "./assist/documents.ts";
export { consequencesOf } from "./assist/edit.ts";
export { hitsOf, type SourceSearch, sourceSearches } from "./assist/grep.ts";
export { changedCode } from "./assist/review.ts";
export { codeForSearch, taskOfSearch } from "./assist/search.ts";
export { formatTrace } from "./calls/format.ts";
export { callsOf, chainOf, type Trace, type TraceLimits } from "./calls/trace.ts";
// What to show of it.
export { type ContextAnswer, formatContext } from "./context/answer.ts";
export { contextFor } from "./context/context.ts";
export { FileUses } from "./dependents/file-uses.ts";
export { formatImpact } from "./dependents/format.ts";
export { dependentsOf, type Impact, impactOfChange } from "./dependents/impact.ts";
export { runsTests } from "./ecosystems/table.ts";
export type { Excerpt } from "./excerpts/excerpt.ts";
export { holding } from "./excerpts/excerpts.ts";
export { throughBarrels } from "./map/barrels.ts";
export { filesUnder, isWithin, repoPath } from "./map/paths.ts";
export { commitOf, forkPoint, gitOf } from "./map/revisions.ts";
export { routesMatching } from "./map/routes.ts";
export { staticImports } from "./map/shortest-path.ts";
export { extensionFor, unreadKinds } from "./map/unread.ts";
export { formatOutline, type Outline } from "./outline/format.ts";
export { outlineOf } from "./outline/outline.ts";
// What a person typed, and what it names.
export { type Prompt, readPrompt } from "./prompt/prompt.ts";
export { STOP_WORDS } from "./prompt/vocabulary.ts";
export type { Classification, SignalTable } from "./prompt/workflow.ts";
export { bestFunctions } from "./ranking/functions.ts";
export { type Hit, hitOf } from "./ranking/hits.ts";
export { leadsFor } from "./ranking/leads.ts";
export { passagesFor } from "./ranking/passages.ts";
export { type Group, MIN_FILES, searchFor } from "./ranking/search.ts";
export { andMentions, formatMention, MENTIONS_TITLE, withoutMentions } from "./references/format.ts";
export type { Mention } from "./references/mentions.ts";
export type { Located } from "./references/subject.ts";
export {
  expectNoMention,
  expectTarget,
  inProduct,
  lookUpTarget,
  mentionsOfUnknown,
  passedOver,
} from "./references/targets.ts";

// How code is connected.
export { type SymbolSite, siteOf, type UseRow, type Uses, usesOf, withMentions } from "./references/uses.ts";
export { type HeldLines, heldBy, linesOfRead, noteHeld, printedIn } from "./session/holdings.ts";

// What an agent's session has seen.
export { Journal, type Lead, leadOf } from "./session/journal.ts";
export { hasBeenSent, markSent } from "./session/sent.ts";
export { formatHit } from "./text/symbols.ts";
export { estimateTokens } from "./text/tokens.ts";
export { identifiersIn } from "./text/whole-word.ts";
// What an agent's tool call does, and what it needs next.
export { type Access, accessesOf, type Search } from "./tool-calls/access.ts";
export { hasHit, isTrivial, literalsOf, matchesKeyword, patternKey } from "./tool-calls/pattern.ts";
export { filesReached, inRepo, type Look } from "./tool-calls/reach.ts";
// Which code matches it.
export { keepWords } from "./words/document.ts";
