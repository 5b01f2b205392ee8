import fs from "node:fs";
import path from "node:path";
import type { AgentClient } from "./api/agent.ts";
import type { Arguments, Command, Values } from "./api/command.ts";
import type { Catalog, Preset } from "./api/config.ts";
import type { RepoFiles, RepoMap } from "./api/map.ts";
import type { CommandResult, Git, Project, Source, WrittenMaps } from "./api/project.ts";
import { checkedArguments } from "./arguments.ts";
import { type Configuration, configure } from "./config/configuration.ts";
import type { ConfigPolicy } from "./config/read.ts";
import { isUserError, messageOf, UserError } from "./errors.ts";
import { isRealFolder } from "./files.ts";
import { gitClient } from "./git/client.ts";
import type { EventName, EventOf } from "./host.ts";
import type { Location } from "./location.ts";
import type { Reporter } from "./pipeline/extract/extract-all.ts";
import type { Pipeline } from "./pipeline/pipeline.ts";
import { withoutFiles } from "./pipeline/withheld.ts";
import { loadRecord } from "./pipeline/write/run-record.ts";
import { commentLine } from "./pipeline/write/stamp.ts";
import { writeGenerated } from "./pipeline/write/write.ts";
import type { StateFolder } from "./state.ts";

/** Gives those of the paths that the user's rules keep an agent from reading freely. */
export type ReadRules = (paths: readonly string[]) => Promise<string[]>;

export interface WorkspaceOptions extends Reporter {
  catalog: Catalog;
  policy: ConfigPolicy;
  client?: AgentClient;
  /** Called before any work whose time grows with the repo. */
  beforeMapping?(): void;
}

/** The `Project` that plugins see, with what the command line and the hooks need besides. */
export class Workspace implements Project {
  readonly location: Location;
  readonly configuration: Configuration;
  readonly root: string;
  readonly folder: string;
  readonly git: Git | undefined;
  readonly state: StateFolder;
  readonly client: AgentClient | undefined;
  readonly #options: WorkspaceOptions;
  #pipeline: Pipeline | undefined;
  #worktree: Promise<RepoMap> | undefined;
  #rules: ReadRules | undefined;
  /** By the whole map, the one that plugins get. */
  readonly #views = new WeakMap<RepoMap, RepoMap>();
  #withheld = 0;

  static async open(location: Location, options: WorkspaceOptions): Promise<Workspace> {
    return new Workspace(location, await configure(location, options.catalog, options.policy), options);
  }

  private constructor(location: Location, configuration: Configuration, options: WorkspaceOptions) {
    this.location = location;
    this.configuration = configuration;
    this.root = location.root;
    this.folder = location.folder;
    this.git = location.repo && gitClient(location.repo);
    this.state = location.state;
    this.client = options.client;
    this.#options = options;
  }

  /** Loaded on first use, since most agent events map nothing. */
  async pipeline(): Promise<Pipeline> {
    this.#options.beforeMapping?.();
    const { Pipeline } = await import("./pipeline/pipeline.ts");
    this.#pipeline ??= new Pipeline({
      location: this.location,
      configuration: this.configuration,
      reporter: this.#options,
      onWrite: (maps) => this.fire("write", { project: this, maps }),
    });
    return this.#pipeline;
  }

  async fire<Name extends EventName>(name: Name, event: EventOf<Name>): Promise<void> {
    const host = await this.configuration.host([name]);
    for (const failure of await host.fire(name, event)) this.warn(failure);
  }

  /** From now on the answers go to an agent, so `map` leaves out what it may not read. */
  obey(rules: ReadRules | undefined): void {
    this.#rules = rules;
  }

  /** The most files that any map so far has left out. */
  get withheld(): number {
    return this.#withheld;
  }

  async map(source: Source = "worktree"): Promise<RepoMap> {
    const whole = await this.#wholeMap(source);
    if (!this.#rules) return whole;
    const view = this.#views.get(whole) ?? withoutFiles(whole, await this.#rules(whole.repo.paths));
    this.#views.set(whole, view);
    this.#withheld = Math.max(this.#withheld, view.withheld);
    return view;
  }

  async #wholeMap(source: Source): Promise<RepoMap> {
    const pipeline = await this.pipeline();
    if (source !== "worktree") return pipeline.map(source);
    this.#worktree ??= this.#keepsMaps() ? pipeline.mapAndWrite() : pipeline.map(source);
    return this.#worktree;
  }

  async presets(): Promise<readonly Preset[]> {
    const { presets: named, ownPresets } = this.configuration.settings;
    const all = await this.configuration.presets();
    // Naming presets ends the detection of built-in ones, but a preset that the user added is there to be detected.
    const candidates = named.length > 0 ? all.filter(({ name }) => ownPresets.includes(name)) : all;
    const detected = candidates.length > 0 ? await this.#detect(candidates) : [];
    const found = all.filter((preset) => named.includes(preset.name) || detected.includes(preset));
    return found.length > 0 ? found : all.filter(({ detect }) => !detect);
  }

  async refresh(): Promise<void> {
    if (this.#keepsMaps()) await (await this.pipeline()).generate("worktree");
  }

  async isFresh(): Promise<boolean> {
    return (await this.pipeline()).isFresh();
  }

  written(): WrittenMaps | undefined {
    const record = loadRecord(this.location);
    const isUsable =
      record?.outputs.length && record.outputs.every((name) => fs.existsSync(path.join(this.folder, name)));
    return isUsable ? record : undefined;
  }

  async render(map: RepoMap): Promise<Map<string, string>> {
    return (await this.pipeline()).render(map);
  }

  commentLine(file: string, text: string): string {
    return commentLine(this.configuration.settings.comments, file, text);
  }

  writeGenerated(name: string, text: string): void {
    writeGenerated(this.location, name, text);
  }

  optionsOf(plugin: string): Record<string, unknown> {
    return { ...this.configuration.settings.plugins.find(({ name }) => name === plugin)?.options };
  }

  /** @param word The first word of the wanted command. Only the plugins that have such a command are loaded, if any has. */
  async commands(word = ""): Promise<Command[]> {
    const isKnown = this.#hasCommand(word);
    const host = await this.configuration.host(["commands"], ({ commands }) => !isKnown || commands.includes(word));
    // Of two with one name, the later wins, so that a user's command can replace ours.
    return [...new Map(host.collect("commands").map(({ item }) => [item.name, item])).values()];
  }

  async command(name: string): Promise<Command | undefined> {
    const [word = ""] = name.split(" ");
    if (!this.#hasCommand(word)) return undefined;
    return (await this.commands(word)).find((command) => command.name === name);
  }

  async run<Data>(name: string, given: Partial<Values<Arguments>> = {}): Promise<CommandResult<Data> | undefined> {
    const command = await this.command(name);
    if (!command) return undefined;
    const args = argumentsFor(command, given);
    const data = await command.run(args, { project: this, cwd: this.root });
    return { data: data as Data, text: () => command.format(data, args) };
  }

  warn(message: string): void {
    this.#options.warn(message);
  }

  #hasCommand(firstWord: string): boolean {
    return this.configuration.settings.plugins.some(({ commands }) => commands.includes(firstWord));
  }

  async #detect(presets: readonly Preset[]): Promise<Preset[]> {
    const mapped = await this.#worktree;
    const repo: RepoFiles = mapped?.repo ?? (await (await this.pipeline()).files());
    return presets.filter((preset) => {
      try {
        return preset.detect?.(repo);
      } catch (error) {
        this.warn(`preset "${preset.name}" failed in detect: ${messageOf(error)}`);
        return false;
      }
    });
  }

  /**
   * Whether a query also updates the maps on disk. Not where their folder is missing, since a mere question should leave
   * nothing in a repo. Nor when the config is being ignored, since maps made with the defaults would replace the right ones.
   */
  #keepsMaps(): boolean {
    return this.#options.policy !== "none" && isRealFolder(this.folder);
  }
}

/** The user typed another command than this one, so an error must say which call was wrong. */
function argumentsFor(command: Command, given: Partial<Values<Arguments>>): Values<Arguments> {
  try {
    return checkedArguments(command, given);
  } catch (cause) {
    if (!isUserError(cause)) throw cause;
    throw new UserError(`project.run("${command.name}"): ${cause.problem}`, cause.remedy, { cause });
  }
}
