// Which tools govern a folder, and how each is set up there.
import { escapeRegExp, type RepoFiles, remembered } from "orchestration-kit";
import { folderOf, join, memoised, pathsIn, upwards } from "../resolve/paths.ts";
import type { Workspaces } from "../resolve/workspaces.ts";
import type { ConfigFile } from "./config-file.ts";
import type { Tool } from "./table.ts";
import { located, ROOT, type Value } from "./values.ts";

/** A config in one of these is for the package around it. */
const CONFIG_FOLDER = /(?:^|\/)\.?(?:configs?|build|webpack|scripts|tools|internals|erb|storybook)(?:\/.*)?$/;
const CONFIG_KINDS = /(?:\.(?:[cm]?[jt]s|json)|rc)$/;
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies"];

/** One tool in one folder. */
export class Setup {
  readonly tool: Tool;
  readonly home: string;
  readonly #config: ConfigFile | undefined;
  readonly #repo: RepoFiles;

  constructor(tool: Tool, home: string, repo: RepoFiles, config?: ConfigFile) {
    this.tool = tool;
    this.home = home;
    this.#repo = repo;
    this.#config = config;
  }

  valuesOf(keys: readonly string[] = []): Value[] {
    return keys.flatMap((key) => this.#config?.valuesOf(key) ?? []);
  }

  /** With the tool's placeholders filled in. */
  filled(text: string): string {
    const isFromRoot = this.tool.places?.["<root>"] && text.startsWith("/") && !text.startsWith(ROOT);
    return (isFromRoot ? `<root>${text}` : text).replace(/^<\w+>/, this.#place);
  }

  /** The path in the repo that the tool means. */
  pathOf(text: string): string {
    return located(this.filled(text), this.home);
  }

  readonly #place = memoised((placeholder) => {
    const place = this.tool.places?.[placeholder];
    if (!place) return placeholder;
    const isThere = (folder: string) => {
      // Nuxt 3 keeps its router's options in `app`, which does not make that its source folder.
      return pathsIn(this.#repo, join(this.home, folder)).some((path) => !/\/router\.|\.html$/.test(path));
    };
    const set = this.valuesOf([place.key]).find((value) => typeof value === "string");
    const folder = set ?? place.defaults.slice(0, -1).find(isThere) ?? place.defaults.at(-1) ?? ".";
    return `${ROOT}/${located(folder, this.home)}`;
  });
}

const patternFor = (names: readonly string[]): RegExp =>
  new RegExp(`(?:^|/)(?:${names.map((name) => name.split("*").map(escapeRegExp).join("[^/]*")).join("|")})$`);

/** Gives the setups that govern a folder, nearest first. Configs are read only once something is asked of them. */
export async function findSetups(tools: readonly Tool[], repo: RepoFiles, workspaces: Workspaces) {
  const anyConfig = patternFor(tools.flatMap(({ configs = [] }) => configs));
  const configs = new Map<string, string[]>();
  for (const path of repo.matching(anyConfig)) {
    if (!CONFIG_KINDS.test(path)) continue;
    const folder = folderOf(path);
    const home = repo.has(join(folder, "package.json")) ? folder : homeOf(folder, workspaces);
    remembered(configs, home, () => []).push(path);
  }
  const { ConfigFile } = await import("./config-file.ts");
  const patterns = tools.map(({ configs: names }) => names && patternFor(names));

  const setupsIn = memoised((home): Setup[] => {
    const manifest = workspaces.manifest(home);
    if (!manifest && !configs.has(home)) return [];
    const dependsOn = (name: string) => DEPENDENCY_FIELDS.some((field) => Object.hasOwn(manifest?.[field] ?? {}, name));
    return tools.flatMap((tool, at) => {
      const setup = (path: string, text = repo.read(path) ?? "") =>
        new Setup(tool, home, repo, new ConfigFile(repo, path, text, home));
      const paths = configs.get(home)?.filter((path) => patterns[at]?.test(path)) ?? [];
      // In a workspace, the dependency may be the root's.
      const isInstalled = tool.packages?.some((name) => workspaces.dependency(name, home)) ?? true;
      const found = isInstalled ? paths.map((path) => setup(path)) : [];
      const { manifestKey = "" } = tool;
      const section = isInstalled && manifestKey && manifest?.[manifestKey];
      if (section) found.push(setup(join(home, "package.json"), JSON.stringify({ [manifestKey]: section })));
      return found.length === 0 && tool.packages?.some(dependsOn) ? [new Setup(tool, home, repo)] : found;
    });
  });
  return memoised((folder) => upwards(folder).flatMap(setupsIn));
}

function homeOf(folder: string, workspaces: Workspaces): string {
  const [enclosing = ""] = workspaces.enclosing(folder);
  return join(enclosing, folder.slice(enclosing.length).replace(CONFIG_FOLDER, ""));
}
