// What the fits need of the private engine.
export { locate } from "../../../core/location.ts";
export { Workspace } from "../../../core/workspace.ts";
export { matchesAmong } from "../../../engine/assist/matches.ts";
export { accessesOf, hitsOf, readPrompt, sourceSearches, taskOfSearch } from "../../../engine/index.ts";
export { rank } from "../../../engine/ranking/rank.ts";
export { WEIGHTS } from "../../../engine/ranking/signals.ts";
export { catalog } from "../../../presets/catalog.ts";
