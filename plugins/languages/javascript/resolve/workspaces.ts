// Which folder of the repo a package name means, as a package manager would have linked it.
import { globMatcher, type RepoFiles } from "orchestration-kit";
import { asObject, asString, asStrings, type Json, readJson } from "./json.ts";
import { firstAnswer, folderOf, isRelative, join, memoised, upwards, within } from "./paths.ts";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

export class Workspaces {
  readonly #repo: RepoFiles;
  #folders: string[] | undefined;

  constructor(repo: RepoFiles) {
    this.#repo = repo;
  }

  readonly manifest = memoised((folder): Json | undefined => {
    const path = folder ? `${folder}/package.json` : "package.json";
    return this.#repo.has(path) ? readJson(this.#repo, path) : undefined;
  });

  /** The folders with a package.json that hold this one, nearest first. */
  readonly enclosing = memoised((folder) => upwards(folder).filter((at) => this.manifest(at)));

  /** The nearest mention of a dependency. */
  dependency(name: string, from: string): { range: string; folder: string } | undefined {
    return firstAnswer(this.enclosing(from), (folder) => {
      const range = firstAnswer(DEPENDENCY_FIELDS, (field) => asString(asObject(this.manifest(folder)?.[field])[name]));
      return range === undefined ? undefined : { range, folder };
    });
  }

  /** The package's folder, for an importer in the folder `from`. */
  find(name: string, from: string): string | undefined {
    const enclosing = this.enclosing(from);
    const own = enclosing.find((folder) => this.manifest(folder)?.name === name);
    if (own !== undefined && own === enclosing[0] && this.manifest(own)?.exports) return own;

    const { range: written = "", folder = "" } = this.dependency(name, from) ?? {};
    // An alias of a package to itself is an ordinary range.
    const range = `${written}@`.startsWith(`npm:${name}@`) ? written.slice(`npm:${name}@`.length) || "*" : written;
    const [, protocol, target = range] = /^(file|link|portal|workspace|npm):(.*)/.exec(range) ?? [];
    if (protocol === "npm") return undefined;
    if (isRelative(target) || (protocol && protocol !== "workspace")) {
      const linked = join(folder, target);
      return target.endsWith(".tgz") || linked.startsWith("..") ? undefined : linked;
    }
    const wanted = (protocol && /^(.+)@/.exec(target)?.[1]) || name;
    const member = firstAnswer(upwards(from), (root) => this.#members(root).get(wanted));
    if (protocol) return member ?? this.#all().find((at) => this.manifest(at)?.name === wanted);
    if (member === undefined) return range === "" ? own : undefined;
    return isOtherMajor(range, asString(this.manifest(member)?.version)) ? undefined : member;
  }

  /** The packages of the workspace whose root this is, by name. */
  readonly #members = memoised((root) => {
    const members = new Map<unknown, string>();
    const patterns = this.#patterns(root);
    if (patterns.length === 0) return members;
    const isListed = globMatcher(
      patterns.filter((text) => !text.startsWith("!")).map((text) => join(text, "package.json")),
    );
    const isLeftOut = globMatcher(
      patterns.filter((text) => text.startsWith("!")).map((text) => join(text.slice(1), "package.json")),
    );
    for (const folder of this.#all()) {
      const inner = within(root, join(folder, "package.json"));
      if (!inner || !isListed(inner) || isLeftOut(inner)) continue;
      const name = this.manifest(folder)?.name;
      if (!members.has(name)) members.set(name, folder);
    }
    return members;
  });

  #patterns(root: string): string[] {
    const pnpm = join(root, "pnpm-workspace.yaml");
    const lerna = join(root, "lerna.json");
    if (this.#repo.has(pnpm)) return pnpmPackages(this.#repo.read(pnpm) ?? "");
    const listed = this.manifest(root)?.workspaces;
    if (listed) return asStrings(asObject(listed).packages ?? listed);
    return this.#repo.has(lerna) ? asStrings(readJson(this.#repo, lerna).packages ?? "packages/*") : [];
  }

  #all(): string[] {
    this.#folders ??= this.#repo
      .matching(/(?:^|\/)package\.json$/)
      .filter((path) => !path.includes("node_modules/"))
      .map(folderOf);
    return this.#folders;
  }
}

/** A range that rules out the local version is installed from the registry. Version 0.0.0 is a placeholder. */
function isOtherMajor(range: string, version = "0.0.0"): boolean {
  const wanted = /^[~^=]?(\d+)[\w.-]*$/.exec(range)?.[1];
  return wanted !== undefined && !version.startsWith("0.0.0") && wanted !== version.split(".")[0];
}

/** The `packages` list, in block or flow style. A YAML parser would cost a commit more than all the rest of linking. */
function pnpmPackages(yaml: string): string[] {
  const lines = yaml.split("\n").map((line) => line.replace(/(?:^|\s)#.*/, ""));
  const start = lines.findIndex((line) => /^["']?packages["']? *:/.test(line));
  if (start < 0) return [];
  const end = lines.findIndex((line, at) => at > start && /^["'\w]/.test(line));
  const list = lines.slice(start, end < 0 ? undefined : end).join("\n");
  const items = list.slice(list.indexOf(":") + 1).matchAll(/"([^"\n]*)"|'([^'\n]*)'|([^\s,[\]-][^\s,\]]*)/g);
  return Array.from(items, ([, double, single, plain]) => double ?? single ?? plain ?? "");
}
