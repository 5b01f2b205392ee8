import { AsyncSeriesHook, SyncHook } from "tapable";
import type { PromptEvent, StartEvent, StatusLineEvent, StopEvent, ToolCallEvent, ToolResultEvent } from "./agent.ts";
import type { Command } from "./command.ts";
import type { Extraction, Language, Refinement, SourceFile } from "./language.ts";
import type { CodeMap, ExtractedFile, RepoFiles, ResolvedImport } from "./map.ts";
import type { Output, SectionedOutput } from "./output.ts";
import type { Project, WrittenMaps } from "./project.ts";

/**
 * Every hook, in the order in which it fires. Taps run in the order of their plugins, built-in ones first. They act
 * through their argument, and what they return is ignored. An async tap is awaited, even one added with `tap`. A tap
 * that throws is reported under its plugin's name, and the others still run.
 */
export function createHooks() {
  return {
    /** Collects languages. `defineLanguage` taps it. Synchronous. */
    languages: new SyncHook<[add: (language: Language | Refinement) => void]>(["add"]),
    /** Collects outputs. `defineOutput` taps it. Synchronous. */
    outputs: new SyncHook<[add: (output: Output | SectionedOutput) => void]>(["add"]),
    /** Collects commands. `defineCommand` taps it. Synchronous. */
    commands: new SyncHook<[add: (command: Command) => void]>(["add"]),

    /** Once per run, when the files are known and none has been read. */
    snapshot: event<SnapshotEvent>(),
    /** Once per file that is not in the cache, after its language and refinements. */
    extract: event<ExtractEvent>(),
    /** Once per run, after each language has resolved its imports and before cycles are found. */
    link: event<LinkEvent>(),
    /** After every output has rendered, before stamping. */
    render: event<RenderEvent>(),
    /** After the maps on disk have changed, if only in their stamp. */
    write: event<{ project: Project; maps: WrittenMaps }>(),

    /** In git's pre-commit hook, after the staged content has been mapped. */
    preCommit: event<PreCommitEvent>(),
    /** In git's post-commit hook, after the maps have been stamped. */
    postCommit: event<{ project: Project }>(),
    /** For `orch status`. */
    status: event<StatusEvent>(),

    /** A session or a subagent starts, or goes on after a compaction. */
    start: event<StartEvent>(),
    /** A prompt was sent. The client's own notifications do not fire it. */
    prompt: event<PromptEvent>(),
    /** Before a tool runs. */
    toolCall: event<ToolCallEvent>(),
    /** After a tool has run. */
    toolResult: event<ToolResultEvent>(),
    /** The agent is about to end its turn. */
    stop: event<StopEvent>(),
    /** For `orch statusline`, which the client runs whenever the conversation moves. */
    statusLine: event<StatusLineEvent>(),
  };
}

const event = <Event>() => new AsyncSeriesHook<[event: Event]>(["event"] as never);

export type Hooks = ReturnType<typeof createHooks>;
export type HookName = keyof Hooks;

export interface SnapshotEvent {
  repo: RepoFiles;
  /** Leaves a file out of the maps. `orch status` gives the reason. */
  skip(path: string, reason: string): void;
}

/** A tap must be a pure function of the path and the text, since what it does is cached. */
export interface ExtractEvent extends SourceFile {
  /** May be changed in place. To see it after every such change, tap with a `stage` above 0. */
  result: Extraction;
  /** Caches JSON with the file. Read it back with the mapped file's `kept(name)`. */
  keep(name: string, data: unknown): void;
  /** As `keep`, for data that is too large to parse on every run. Read it back with `keptBytes(name)`. */
  keepBytes(name: string, data: Uint8Array): void;
}

export type Revision = (symbols: ExtractedFile["symbols"]) => ExtractedFile["symbols"];

export interface LinkEvent {
  files: readonly ExtractedFile[];
  repo: RepoFiles;
  /** Adds a dependency that no language sees, such as one from a route to its template. */
  addImport(from: string, resolved: ResolvedImport): void;
  /**
   * Changes a file's symbols by what other files say, as a route's name takes a prefix from where it is mounted.
   * `revise` runs only if the symbols are read, and its result is not cached.
   * @param key Gives a text that covers all that `revise` takes from other files. Without it, the file's lines of the
   * maps are rendered again on every commit.
   */
  reviseSymbols(path: string, revise: Revision, key?: () => string): void;
}

export interface RenderEvent {
  map: CodeMap;
  /** Text by file name. May be changed in place. */
  outputs: Map<string, string>;
}

export interface PreCommitEvent {
  project: Project;
  /** Stops the commit, and tells the user why. */
  refuse(reason: string): void;
  /** Those of the paths that the committing agent may not read, whose text a reason must not quote. None for a person. */
  withheld(paths: readonly string[]): Promise<string[]>;
}

export interface StatusEvent {
  project: Project;
  /** Adds a line. One that is not `ok` should end in what to do. */
  report(check: { ok: boolean; text: string }): void;
}
