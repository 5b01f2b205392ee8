// Which files are compiled together, and which others they can see. Project files are read only when asked about.
import { globMatcher, type LinkContext, remembered } from "orchestration-kit";
import type { Using } from "../facts.ts";
import { cached } from "./cached.ts";
import { asGlob, evaluate, faultIn, parseElements } from "./msbuild.ts";

/** F# and Visual Basic are not mapped, but a C# project sees what it references through theirs. */
const PROJECT = /\.(?:cs|fs|vb)proj$/;

const folderOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf("/")));
const assemblyOf = (path: string) =>
  path
    .slice(path.lastIndexOf("/") + 1)
    .toLowerCase()
    .replace(PROJECT, "");

/** The project files of one folder, taken as one. */
interface Project {
  /** By folder. */
  references: string[];
  usings: Using[];
  /** Whether a `Compile` item takes in this file. */
  links(path: string): boolean;
  /** Some `Compile` item could not be worked out. */
  isOpen: boolean;
  rootNamespace: string;
}

export interface Compilation {
  usings: Using[];
  compiles(path: string): boolean;
  sees(path: string): boolean;
}

export class Projects {
  readonly #repo: LinkContext;
  readonly #byFolder = new Map<string, string[]>();
  readonly #byAssembly = new Map<string, string[]>();

  constructor(repo: LinkContext) {
    this.#repo = repo;
    for (const path of repo.remember("projects", () => repo.matching(PROJECT))) {
      const folder = folderOf(path);
      const assembly = assemblyOf(path);
      remembered(this.#byFolder, folder, () => []).push(path);
      remembered(this.#byAssembly, assembly, () => []).push(folder);
    }
  }

  /** A file is in the nearest project above it, or else in those that link it. */
  compilationOf(path: string): Compilation {
    const home = this.#home(folderOf(path));
    const folders = home === null ? [...this.#byFolder.keys()].filter((at) => this.#project(at).links(path)) : [home];
    return folders.length > 0 ? this.#compilation(JSON.stringify(folders)) : this.#loose;
  }

  /** The folder of the nearest project above a file, and the namespace that goes with it. */
  rootOf(path: string): { folder: string; namespace: string } {
    const folder = this.#home(folderOf(path));
    return folder === null ? { folder: "", namespace: "" } : { folder, namespace: this.#project(folder).rootNamespace };
  }

  /** Whether every compilation that sees or compiles one file does so for the other. */
  goTogether(a: string, b: string): boolean {
    if (this.#home(folderOf(a)) !== this.#home(folderOf(b))) return false;
    return [...this.#byFolder.keys()].map(this.#project).every(({ links }) => links(a) === links(b));
  }

  allUsings(): Using[] {
    return [...this.#byFolder.keys()].flatMap((folder) => this.#project(folder).usings);
  }

  /** Files that are in no project, as in Unity, are compiled together and see all the others. */
  readonly #loose: Compilation = {
    usings: [],
    compiles: (path) => this.#home(folderOf(path)) === null,
    sees: () => true,
  };

  readonly #home: (folder: string) => string | null = cached((folder: string) => {
    if (this.#byFolder.get(folder)?.some((path) => path.endsWith(".csproj"))) return folder;
    return folder === "" ? null : this.#home(folderOf(folder));
  });

  /** Reads every project file, needed or not, so that the user hears of each one that is broken. */
  readAll(): void {
    for (const path of [...this.#byFolder.values()].flat()) this.#evaluated(path);
  }

  readonly #elements = cached((path: string) => {
    const xml = this.#repo.read(path) ?? "";
    const fault = faultIn(xml);
    if (fault) this.#repo.warn?.(`${path} cannot be parsed (${fault}), so references may be missing.`);
    return parseElements(xml);
  });

  readonly #evaluated = (path: string) => this.#repo.remember(path, () => evaluate(path, this.#repo, this.#elements));

  readonly #project = cached((folder: string): Project => {
    const files = (this.#byFolder.get(folder) ?? []).map(this.#evaluated);
    const sources = files.flatMap(({ sources }) => sources);
    const exact = new Set(sources.map((path) => path.toLowerCase()));
    const matches = globMatcher(sources.filter((path) => path.includes("*")).map(asGlob));
    return {
      references: files.flatMap(({ references, assemblies }) => [
        ...references.flatMap((path) => this.#referenced(path)),
        ...assemblies.flatMap((name) => this.#byAssembly.get(name.toLowerCase()) ?? []),
      ]),
      usings: files.flatMap(({ usings }) => usings),
      links: (path) => sources.length > 0 && (exact.has(path.toLowerCase()) || matches(path)),
      rootNamespace: files[0]?.rootNamespace ?? "",
      isOpen: sources.some((path) => path.includes("$(")),
    };
  });

  /** A path in the wrong case, or with a property that is not known, still has the project's name. */
  #referenced(path: string): string[] {
    if (this.#repo.has(path)) return [folderOf(path)];
    if (!path.includes("*")) return this.#byAssembly.get(assemblyOf(path)) ?? [];
    return [...this.#byFolder.values()]
      .flat()
      .filter(globMatcher([asGlob(path)]))
      .map(folderOf);
  }

  readonly #compilation = cached((key: string): Compilation => {
    const own = new Set<string>(JSON.parse(key));
    const reached = new Set(own);
    for (const folder of reached) for (const next of this.#project(folder).references) reached.add(next);
    const isIn = (folders: ReadonlySet<string>, orOpen: boolean) => {
      const projects = [...folders].map(this.#project);
      return cached((path: string) => {
        const home = this.#home(folderOf(path));
        if (home !== null && folders.has(home)) return true;
        return projects.some(({ links, isOpen }) => links(path) || (orOpen && isOpen && home === null));
      });
    };
    return {
      usings: [...own].flatMap((folder) => this.#project(folder).usings),
      compiles: isIn(own, false),
      sees: isIn(reached, true),
    };
  });
}
