export type * from "./api/agent.ts";
export {
  type Argument,
  type Arguments,
  type Command,
  type CommandContext,
  defineCommand,
  type Topic,
  type Values,
} from "./api/command.ts";
export {
  type Config,
  defineConfig,
  definePreset,
  type PluginOptions,
  type Preset,
  type PresetHints,
} from "./api/config.ts";
export type {
  ExtractEvent,
  Hooks,
  LinkEvent,
  PreCommitEvent,
  RenderEvent,
  Revision,
  SnapshotEvent,
  StatusEvent,
} from "./api/hooks.ts";
export * from "./api/language.ts";
export type * from "./api/map.ts";
export * from "./api/output.ts";
export * from "./api/plugin.ts";
export type * from "./api/project.ts";
export type * from "./api/usage.ts";
export { groupBy, remembered } from "./collections.ts";
export { isUserError, messageOf, UserError } from "./errors.ts";
export { ensureFolder, readPlainFile, realPath, writeAtomic } from "./files.ts";
export { globMatcher, pathMatcher } from "./globs.ts";
export { blobId } from "./hash.ts";
export { packagePath, packageVersion } from "./package.ts";
export type { StateFolder } from "./state.ts";
export { decodeText, escapeRegExp, printable, shellQuote } from "./text.ts";
export { userStateFolder } from "./user-state.ts";
export type { Schema } from "./validate.ts";
