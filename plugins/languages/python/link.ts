// Resolves imports to files. An answer depends on paths, manifests and `conftest.py` files, and on no other source.

import type { ExtractedFile, Import, LinkContext, ResolvedImport, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import type { PythonData } from "./extract.ts";
import type { NamedImport } from "./inferred/strings.ts";
import { Layout, parentOf, upFrom } from "./layout.ts";
import { SearchPath } from "./search-path.ts";
import { STANDARD_LIBRARY } from "./stdlib.ts";

type PythonFile = ExtractedFile<PythonData | undefined>;

/** A query asks about one file after another, and would otherwise have the layout worked out again for each. */
const layouts = new WeakMap<LinkContext["files"], Layout>();

export function link(context: LinkContext<PythonData | undefined>): Map<string, ResolvedImport[]> {
  const layout = remembered(layouts, context.files, () => new Layout(context));
  const searchPaths = new Map<string, SearchPath>();
  const links = new Map<string, ResolvedImport[]>();
  const conftests = context.files.filter((file) => isConftest(file) && file.data?.addsToPath);
  const { edits, added = [], removed = [] } = context;
  const movesPath =
    [...added, ...removed].some((file) => isConftest(file) && file.data?.addsToPath) ||
    edits?.some(
      ({ before, after }) => isConftest(after) && String(before.data?.addsToPath) !== String(after.data?.addsToPath),
    );
  for (const file of edits && !movesPath ? [...edits.map(({ after }) => after), ...added] : context.files) {
    const folder = parentOf(file.path);
    const searchPath = remembered(searchPaths, folder, () => new SearchPath(layout, folder));
    const resolver = new Resolver(layout, searchPath, file);
    // Pytest runs each `conftest.py` above a test first.
    const runFirst = conftests.filter(({ path }) => file.path.startsWith(parentOf(path)));
    const folders = [file, ...runFirst].flatMap(({ data }) => data?.addsToPath ?? []);
    const resolve = (entry: Import) => resolveNamed(entry, resolver);
    if (folders.length === 0) links.set(file.path, file.specifiers.flatMap(resolve));
    else {
      const edited = new Resolver(layout, withFolders(folders, searchPath), file);
      links.set(
        file.path,
        file.specifiers.flatMap((entry) => markedIfNew(resolveNamed(entry, edited), resolve(entry))),
      );
    }
  }
  return links;
}

const isConftest = ({ path }: PythonFile) => path === "conftest.py" || path.endsWith("/conftest.py");

type Finder = Pick<SearchPath, "find">;

function withFolders(folders: readonly string[], usual: Finder): Finder {
  return {
    find(module, exists, isScript) {
      const stem = folders.map((folder) => folder + module.replaceAll(".", "/")).find(exists);
      return stem === undefined ? usual.find(module, exists, isScript) : [stem];
    },
  };
}

/** What only an edit of `sys.path` brings within reach is inferred. */
function markedIfNew(found: ResolvedImport[], usual: ResolvedImport[]): ResolvedImport[] {
  const paths = usual.map((entry) => entry.to === "file" && entry.path);
  return found.map((entry) =>
    entry.to === "file" && !paths.includes(entry.path) ? { ...entry, inferred: true } : entry,
  );
}

/** `shop.apps.ShopConfig` means the module `shop.apps`. */
function resolveNamed(entry: NamedImport, resolver: Resolver): ResolvedImport[] {
  const whole = resolver.resolve(entry);
  if (!entry.inferred || whole.some(({ to }) => to === "file")) return whole;
  const module = entry.mayNameMember && entry.specifier.replace(/\.\w+$/, "");
  const found = module ? resolver.resolve({ ...entry, specifier: module }) : whole;
  // Tests name modules that do not exist on purpose, and a commit check should not refuse those.
  return found.filter(({ to }) => to === "file" || (to === "package" && !entry.isGuess));
}

const within = (module: string, name: string) => (module.endsWith(".") ? module + name : `${module}.${name}`);
const isPackageFile = (path: string) => /(?:^|\/)__init__\.pyi?$/.test(path);

function asSubmodule({ specifier, kind, reexport, aliases = {} }: Import, name: string): Import {
  const whole = { specifier: within(specifier, name), kind };
  if (!reexport) return whole;
  return { ...whole, reexport, aliases: { [Object.keys(aliases).find((key) => aliases[key] === name) ?? name]: "*" } };
}

function narrowed({ aliases = {}, ...entry }: Import, names: string[]): Import {
  const kept = new Set(names);
  const renamed = Object.entries(aliases).filter(([, name]) => kept.has(name));
  return { ...entry, names, ...(renamed.length > 0 && { aliases: Object.fromEntries(renamed) }) };
}

class Resolver {
  readonly #layout: Layout;
  readonly #searchPath: Finder;
  readonly #file: PythonFile;

  constructor(layout: Layout, searchPath: Finder, file: PythonFile) {
    this.#layout = layout;
    this.#searchPath = searchPath;
    this.#file = file;
  }

  /** In `from a import b`, `b` is the module `a.b` if there is one, and otherwise a name in `a`. */
  resolve(entry: Import): ResolvedImport[] {
    const { specifier, names } = entry;
    const files = this.#files(specifier);
    if (!names || (files.length > 0 && !files.some(isPackageFile))) return this.#lead(entry, files);

    // A namespace package has no `__init__.py` to declare a name in.
    const isNamespace = files.length === 0 && this.#hasFolder(specifier);
    const submodules: ResolvedImport[] = [];
    const members = names.filter((name) => {
      const modules = this.#files(within(specifier, name));
      if (modules.length === 0 && !isNamespace) return true;
      submodules.push(...this.#lead(asSubmodule(entry, name), modules));
      // A stub alone does not show that the module exists at run time: its package may supply the name.
      return files.length > 0 && !this.#isStub && modules.every((path) => path.endsWith(".pyi"));
    });
    if (members.length === 0) return submodules;
    return this.#lead(members.length < names.length ? narrowed(entry, members) : entry, files).concat(submodules);
  }

  #lead(entry: Import, files: string[]): ResolvedImport[] {
    if (files.length === 0) return [{ ...entry, ...this.#sourceless(entry.specifier) }];
    return files.map((path) => ({ to: "file", path, ...entry }));
  }

  /** Nothing can import a notebook or a file with no extension, so it is always run. */
  get #isScript(): boolean {
    return this.#file.data?.isScript === true || !/\.pyi?$/.test(this.#file.path);
  }

  get #isStub(): boolean {
    return this.#file.path.endsWith(".pyi");
  }

  #files(module: string): string[] {
    const fileAt = (stem: string) => {
      const path = this.#layout.moduleAt(stem, this.#isStub);
      // `import redis` in a file named `redis.py` means the installed package, and not the file itself.
      return path === this.#file.path && !module.includes(".") && !isPackageFile(path) ? undefined : path;
    };
    return this.#find(module, (stem) => fileAt(stem) !== undefined).flatMap((stem) => fileAt(stem) ?? []);
  }

  #hasFolder(module: string): boolean {
    return this.#find(module, (stem) => this.#layout.hasFolder(stem.replace(/(?<=[^/])$/, "/"))).length > 0;
  }

  #find(module: string, exists: (stem: string) => boolean): string[] {
    const level = module.search(/[^.]|$/);
    if (level === 0) return this.#searchPath.find(module, exists, this.#isScript);
    const folder = upFrom(parentOf(this.#file.path))[level - 1];
    return folder === undefined ? [] : [folder + module.slice(level).replaceAll(".", "/")].filter(exists);
  }

  /** Where a module leads that no Python file of the repo answers for. */
  #sourceless(module: string): Target {
    const [top = "", second] = module.split(".", 2);
    if (STANDARD_LIBRARY.has(top)) return { to: "builtin" };
    // A folder that only shares a package's name, such as `docker/`, does not make that package the repo's own.
    const isThere = (inner: string) => this.#files(inner).length > 0 || this.#hasFolder(inner);
    const isOwn = top === "" || this.#files(top).length > 0 || (second && isThere(`${top}.${second}`));
    if (!isOwn) return { to: "package", name: top };
    if (this.#find(module, (stem) => this.#layout.hasSourceless(stem)).length > 0) return { to: "asset" };
    const stems = new Set<string>();
    // Finding nothing makes the search try every place.
    this.#find(module, (stem) => !stems.add(stem));
    return { to: "unresolved", sought: [...stems].flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]) };
  }
}
