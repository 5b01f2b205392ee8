// Which crates a file can name, from the Cargo.toml above it and its workspace's.

import { posix } from "node:path";
import type { RepoFiles, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { parse } from "smol-toml";

type Dependency = string | { path?: string; package?: string; workspace?: boolean };
type Tables = Partial<Record<(typeof TABLES)[number], Record<string, Dependency>>>;

interface Manifest extends Tables {
  package?: { name?: string };
  lib?: { name?: string; path?: string };
  target?: Record<string, Tables>;
  workspace?: Tables;
  patch?: Record<string, Record<string, Dependency>>;
}

const TABLES = ["dependencies", "dev-dependencies", "build-dependencies"] as const;
const STANDARD = ["std", "core", "alloc", "proc_macro", "test"];

/** By a file's path, its crates by name. One of the repo's is given as its root file. */
export function cratesFinder(repo: RepoFiles): (path: string) => ReadonlyMap<string, Target> {
  const manifests = new Map<string, Manifest>();
  for (const path of repo.matching(/(?:^|\/)Cargo\.toml$/)) {
    try {
      manifests.set(posix.dirname(path), parse(repo.read(path) ?? ""));
    } catch (cause) {
      const { line = 1, message } = cause as { line?: number; message: string };
      repo.warn?.(`${path}:${line} cannot be parsed (${message.split("\n")[0]}), so its crates are not linked.`);
    }
  }
  const nearest = (folder: string, isWanted: (manifest?: Manifest) => unknown): string =>
    folder === "." || isWanted(manifests.get(folder)) ? folder : nearest(posix.dirname(folder), isWanted);

  function cratesOf(folder: string): Map<string, Target> {
    const crates = new Map(STANDARD.map((name): [string, Target] => [name, { to: "builtin" }]));
    const add = (name: string, target: Target) => crates.set(name.replaceAll("-", "_"), target);
    const addLibrary = (name: string, home: string, isRenamed = false) => {
      const { lib } = manifests.get(home) ?? {};
      const path = posix.join(home, String(lib?.path ?? "src/lib.rs"));
      if (repo.has(path)) add(isRenamed ? name : String(lib?.name ?? name), { to: "file", path });
      return repo.has(path);
    };
    const manifest = manifests.get(folder) ?? {};
    const workspace = nearest(folder, (one) => one?.workspace);
    const patched = (name: string) => {
      const root = manifests.get(workspace)?.workspace ? workspace : folder;
      const patch = Object.values(manifests.get(root)?.patch ?? {})
        .map((source) => source[name])
        .find(Boolean);
      return typeof patch === "object" && patch.path ? posix.join(root, String(patch.path), ".") : undefined;
    };
    const tables = [manifest, ...Object.values(manifest.target ?? {})].flatMap((one) => TABLES.map((key) => one[key]));
    for (const [name, given] of tables.flatMap((table) => Object.entries(table ?? {}))) {
      // A crate that the standard library is built from lists `core` among its dependencies.
      if (STANDARD.includes(name)) continue;
      const isInherited = typeof given === "object" && given.workspace;
      const entry = isInherited ? manifests.get(workspace)?.workspace?.dependencies?.[name] : given;
      const { path, package: original } = typeof entry === "object" ? entry : {};
      const home = path ? posix.join(isInherited ? workspace : folder, String(path), ".") : patched(original ?? name);
      if (!home || !addLibrary(name, home, original !== undefined))
        add(name, { to: "package", name: original ?? name });
    }
    if (manifest.package?.name) addLibrary(String(manifest.package.name), folder);
    return crates;
  }

  const known = new Map<string, Map<string, Target>>();
  return (path) => {
    const folder = nearest(posix.dirname(path), (manifest) => manifest?.package);
    return remembered(known, folder, () => cratesOf(folder));
  };
}
