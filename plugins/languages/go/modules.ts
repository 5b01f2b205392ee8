// Finds the folder that an import path means, from the repo's go.mod and go.work files.

import { posix } from "node:path";
import type { RepoFiles, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";

interface Manifest {
  root: string;
  name?: string;
  isEmpty: boolean;
  /** Module paths that `replace` sends to a folder. */
  replaced: [name: string, folder: string][];
  required: string[];
}

const isUnder = (path: string, prefix: string) => prefix === "." || `${path}/`.startsWith(`${prefix}/`);

export class Modules {
  /** The deepest first. */
  readonly #manifests: Manifest[];

  readonly #found = new Map<string, string | Target>();

  readonly #repo: RepoFiles;

  constructor(repo: RepoFiles) {
    this.#repo = repo;
    this.#manifests = repo
      .matching(/(?:^|\/)go\.(?:mod|work)$/)
      .sort((a, b) => b.split("/").length - a.split("/").length)
      .map((path) => {
        const manifest = parse(posix.dirname(path), repo.read(path) ?? "");
        // A go.mod with nothing in it is the usual way to leave a folder out of a module.
        if (path.endsWith(".mod") && !manifest.name && !manifest.isEmpty)
          repo.warn?.(`${path} cannot be parsed (it has no \`module\` line), so imports may be unresolved.`);
        return manifest;
      });
  }

  /** A folder of the repo, or what else the import is. */
  find(specifier: string, from: string): string | Target {
    if (specifier.startsWith(".")) return posix.join(from, "..", specifier);
    const around = this.#manifests.filter(({ root }) => isUnder(from, root));
    const key = `${around[0]?.root} ${specifier}`;
    return remembered(this.#found, key, () => this.#search(specifier, around));
  }

  #search(specifier: string, around: Manifest[]): string | Target {
    const required = around.flatMap((manifest) => manifest.required).filter((name) => isUnder(specifier, name));
    // The longest name wins, and among equals the file's own module and its replacements.
    const [local] = [
      ...around.flatMap(({ replaced }) => replaced),
      ...[...around, ...this.#manifests].flatMap(({ name, root }) => (name ? [[name, root] as const] : [])),
    ]
      .filter(([name]) => isUnder(specifier, name))
      .sort(([a], [b]) => b.length - a.length);
    const [outside] = required.sort((a, b) => b.length - a.length);
    if (local && local[0].length >= (outside?.length ?? 0)) {
      const folder = posix.join(local[1], specifier.slice(local[0].length));
      // A folder with a go.mod of its own is no part of the module around it.
      const home = this.#manifests.find(({ name, root }) => name && isUnder(folder, root));
      if (!home || isUnder(local[1], home.root)) return folder;
    }
    const vendored = around.map(({ root }) => posix.join(root, "vendor", specifier));
    const copy = outside && vendored.find((folder) => this.#repo.hasFolder(`${folder}/`));
    if (copy) return copy;
    // Only the standard library has no dot in its first part.
    return outside || /^[^/]*\./.test(specifier) ? { to: "package", name: outside ?? specifier } : { to: "builtin" };
  }
}

function parse(root: string, source: string): Manifest {
  const text = source.replace(/\/\/.*|["\ufeff]/g, "");
  const replacements = text.matchAll(/^[ \t]*(?:replace[ \t]+)?(\S+)(?:[ \t]+v\S+)?[ \t]*=>[ \t]*(\.\S*)/gm);
  return {
    root,
    name: /^[ \t]*module\s+(\S+)/m.exec(text)?.[1],
    isEmpty: text.trim() === "",
    replaced: [...replacements].map(([, name = "", folder = ""]) => [name, posix.join(root, folder, ".")]),
    required: [...text.matchAll(/^[ \t]*(?:require[ \t]+)?(\S+)[ \t]+v\d/gm)].map(([, name = ""]) => name),
  };
}
