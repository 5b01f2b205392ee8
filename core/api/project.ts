import type { StateFolder } from "../state.ts";
import type { AgentClient } from "./agent.ts";
import type { Arguments, Command, Values } from "./command.ts";
import type { Preset } from "./config.ts";
import type { RepoMap } from "./map.ts";

/** The content to map. The working tree includes untracked files that git does not ignore. */
export type Source = "worktree" | "staged" | { commit: string };

export interface Git {
  /** This worktree's git folder. */
  readonly dir: string;
  /** The git folder that all worktrees share. */
  readonly commonDir: string;
  /** Runs git at the root and returns what it printed. Any exit code but 0 throws. */
  run(...args: string[]): Promise<string>;
  /** The same in another folder, such as a linked worktree. */
  runIn(folder: string, ...args: string[]): Promise<string>;
}

/** What the maps on disk were made from. */
export interface WrittenMaps {
  readonly commit: string | null;
  readonly uncommitted: number;
  /** File names in the maps' folder. */
  readonly outputs: readonly string[];
  /** The mapped source files, sorted. */
  readonly paths: readonly string[];
  /** The paths of the files that are a `test`. */
  readonly tests: readonly string[];
  /** The paths of the files that are a `config`. */
  readonly configs: readonly string[];
}

export interface CommandResult<Data> {
  /** What `--json` prints. */
  data: Data;
  /** What the command prints otherwise. */
  text(): string;
}

/** One worktree, or one folder outside git, with its config. */
export interface Project {
  readonly root: string;
  /** The absolute path of `.orchestration`. */
  readonly folder: string;
  readonly git: Git | undefined;
  /** For disposable state of this worktree, outside the tracked tree. */
  readonly state: StateFolder;
  /** The agent's client, for plugins that launch sessions. */
  readonly client: AgentClient | undefined;
  /**
   * Maps the source. The working tree, which is the default, is mapped once per event or command, and the maps on disk
   * are brought up to it.
   */
  map(source?: Source): Promise<RepoMap>;
  /** The kinds of repo that this is: as configured, or as detected. */
  presets(): Promise<readonly Preset[]>;
  /** Brings the maps on disk up to the working tree. Quicker than `map` when nothing has changed. */
  refresh(): Promise<void>;
  /** Whether the maps on disk are those of the working tree. Writes none. */
  isFresh(): Promise<boolean>;
  /** Reads one small file. `undefined` where there are no usable maps on disk. */
  written(): WrittenMaps | undefined;
  /** Each output's text by file name, without the stamp. */
  render(map: RepoMap): Promise<Map<string, string>>;
  /** A line of comment in the syntax of the output that writes `file`, or "" if that output can hold none. */
  commentLine(file: string, text: string): string;
  /** Writes a generated, git-ignored file into the maps' folder. */
  writeGenerated(name: string, text: string): void;
  /** What the config gave a built-in plugin, as plain data. That plugin is not loaded for it. */
  optionsOf(plugin: string): Record<string, unknown>;
  commands(): Promise<Command[]>;
  /** One command, by its name. No other plugin is loaded for it. */
  command(name: string): Promise<Command | undefined>;
  /**
   * Runs another plugin's command, from the root. Arguments are checked, and those left out get their defaults.
   * `undefined` where no plugin has that command, as when the user has disabled it.
   */
  run<Data = unknown>(name: string, args?: Partial<Values<Arguments>>): Promise<CommandResult<Data> | undefined>;
  /** Tells the user of something that went wrong and did not stop the work. */
  warn(message: string): void;
}
