// The folders of a repo as Python sees them. A folder's path ends in a slash, and the root's is empty.

import type { RepoFiles } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { type Manifest, readManifest } from "./manifests.ts";

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.py|setup\.cfg|\.?pytest\.(?:ini|toml)|hatch\.toml)$/;
const SOURCE = ["/__init__.py", ".py", "/__init__.pyi", ".pyi"];
const STUB_FIRST = ["/__init__.pyi", "/__init__.py", ".pyi", ".py"];
const COMPILED = [".pyx", ".c", ".cpp", ".so", ".pyd"];

export const parentOf = (path: string): string => path.slice(0, path.lastIndexOf("/", path.length - 2) + 1);

/** The folder and those above it, nearest first. */
export function upFrom(folder: string): string[] {
  const folders = [folder];
  for (let above = folder; above !== ""; folders.push(above)) above = parentOf(above);
  return folders;
}

export class Layout {
  readonly #repo: RepoFiles;
  readonly #manifests = new Map<string, Manifest>();
  readonly #modules = new Map<string, string | undefined>();
  #projects: ReadonlySet<string> | undefined;

  constructor(repo: RepoFiles) {
    this.#repo = repo;
  }

  /** The folders that have a manifest, and the root. */
  get projects(): ReadonlySet<string> {
    this.#projects ??= new Set(["", ...this.#repo.matching(MANIFEST).map(parentOf)]);
    return this.#projects;
  }

  manifest(project: string): Manifest {
    return remembered(this.#manifests, project, () => readManifest(this.#repo, project));
  }

  isPackage(folder: string): boolean {
    return this.#repo.has(`${folder}__init__.py`) || this.#repo.has(`${folder}__init__.pyi`);
  }

  /** The file of the module at a path with no extension. As in Python, a package comes before a file of its name. */
  moduleAt(stem: string, prefersStubs: boolean): string | undefined {
    if (prefersStubs) return this.#firstOf(stem, STUB_FIRST);
    if (!this.#modules.has(stem)) this.#modules.set(stem, this.#firstOf(stem, SOURCE));
    return this.#modules.get(stem);
  }

  #firstOf(stem: string, endings: readonly string[]): string | undefined {
    const isFolder = stem === "" || stem.endsWith("/");
    for (const ending of endings) {
      if (isFolder && !ending.startsWith("/")) continue;
      const path = stem + (isFolder ? ending.slice(1) : ending);
      if (this.#repo.has(path)) return path;
    }
    return undefined;
  }

  /** Whether a module is there that has no Python source: an extension, or a namespace package. */
  hasSourceless(stem: string): boolean {
    return COMPILED.some((ending) => this.#repo.has(stem + ending)) || this.hasFolder(`${stem}/`);
  }

  hasFolder(folder: string): boolean {
    return this.#repo.hasFolder(folder);
  }
}
