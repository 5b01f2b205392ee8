// What `fit.mjs` needs of the private engine. It is bundled for each run.
export { locate } from "../../core/location.ts";
export { Workspace } from "../../core/workspace.ts";
export { readPrompt } from "../../engine/index.ts";
export { rank } from "../../engine/ranking/rank.ts";
export { WEIGHTS } from "../../engine/ranking/signals.ts";
export { catalog } from "../../presets/catalog.ts";
