// Resolves imports to files. An answer depends on paths and manifests alone, so an edit affects only its own file.
import type { ExtractedFile, Import, LinkContext, ResolvedImport, Target } from "orchestration-kit";
import type { PythonData } from "./extract.ts";
import { Layout, parentOf, upFrom } from "./layout.ts";
import { SearchPath } from "./search-path.ts";
import { STANDARD_LIBRARY } from "./stdlib.ts";

type PythonFile = ExtractedFile<PythonData | undefined>;

export function link(context: LinkContext<PythonData | undefined>): Map<string, ResolvedImport[]> {
  const layout = new Layout(context);
  const searchPaths = new Map<string, SearchPath>();
  const links = new Map<string, ResolvedImport[]>();
  for (const file of context.edits?.map(({ after }) => after) ?? context.files) {
    const folder = parentOf(file.path);
    const searchPath = searchPaths.get(folder) ?? new SearchPath(layout, folder);
    searchPaths.set(folder, searchPath);
    const resolver = new Resolver(layout, searchPath, file);
    links.set(
      file.path,
      file.specifiers.flatMap((entry) => resolver.resolve(entry)),
    );
  }
  return links;
}

const within = (module: string, name: string) => (module.endsWith(".") ? module + name : `${module}.${name}`);

class Resolver {
  readonly #layout: Layout;
  readonly #searchPath: SearchPath;
  readonly #file: PythonFile;

  constructor(layout: Layout, searchPath: SearchPath, file: PythonFile) {
    this.#layout = layout;
    this.#searchPath = searchPath;
    this.#file = file;
  }

  /** In `from a import b`, `b` is the module `a.b` if there is one, and otherwise a name in `a`. */
  resolve(entry: Import): ResolvedImport[] {
    const { specifier, names, aliases, ...rest } = entry;
    const files = this.#files(specifier);
    const toFile =
      (part: Import) =>
      (path: string): ResolvedImport => ({ ...part, to: "file", path });
    if (!names) return files.length > 0 ? files.map(toFile(entry)) : [{ ...entry, ...this.#sourceless(specifier) }];

    const resolved: ResolvedImport[] = [];
    const members: string[] = [];
    const mayHaveModules = files.length === 0 || files.some((path) => /(?:^|\/)__init__\.pyi?$/.test(path));
    for (const name of names) {
      const modules = mayHaveModules ? this.#files(within(specifier, name)) : [];
      const givenAs = Object.keys(aliases ?? {}).find((alias) => aliases?.[alias] === name) ?? name;
      const whole = {
        ...rest,
        specifier: within(specifier, name),
        ...(rest.reexport && { aliases: { [givenAs]: "*" } }),
      };
      resolved.push(...modules.map(toFile(whole)));
      // A stub alone does not show that the module exists at run time: its package may supply the name.
      const isStub = files.length > 0 && modules.every((path) => path.endsWith(".pyi")) && !this.#isStub;
      if (modules.length === 0 || isStub) members.push(name);
    }
    if (members.length === 0) return resolved;

    const renamed = Object.entries(aliases ?? {}).filter(([, name]) => members.includes(name));
    const part = {
      ...rest,
      specifier,
      names: members,
      ...(renamed.length > 0 && { aliases: Object.fromEntries(renamed) }),
    };
    if (files.length > 0) return [...files.map(toFile(part)), ...resolved];
    // With no `__init__.py` to hold them, these names can only be modules.
    const missing = members.map((name): ResolvedImport => {
      const module = this.#hasFolder(specifier) ? within(specifier, name) : specifier;
      return {
        ...rest,
        specifier: module,
        ...(module === specifier && { names: [name] }),
        ...this.#sourceless(module),
      };
    });
    return [...(missing[0]?.specifier === specifier ? [{ ...missing[0], ...part }] : missing), ...resolved];
  }

  get #isStub(): boolean {
    return this.#file.path.endsWith(".pyi");
  }

  #files(module: string): string[] {
    const fileAt = (stem: string) => {
      const path = this.#layout.moduleAt(stem, this.#isStub);
      // `import redis` in `redis.py` means the other one.
      return path === this.#file.path && !/[./]/.test(module) && !path.includes("__init__.") ? undefined : path;
    };
    return this.#find(module, (stem) => fileAt(stem) !== undefined).flatMap((stem) => fileAt(stem) ?? []);
  }

  #hasFolder(module: string): boolean {
    return this.#find(module, (stem) => this.#layout.hasFolder(stem.replace(/(?<=[^/])$/, "/"))).length > 0;
  }

  #find(module: string, exists: (stem: string) => boolean): string[] {
    const level = module.search(/[^.]|$/);
    if (level === 0) return this.#searchPath.find(module, exists, this.#file.data?.isScript === true);
    const folder = upFrom(parentOf(this.#file.path))[level - 1];
    return folder === undefined ? [] : [folder + module.slice(level).replaceAll(".", "/")].filter(exists);
  }

  /** Where a module leads that no Python file of the repo answers for. */
  #sourceless(module: string): Target {
    const [top = "", second] = module.split(".", 2);
    if (STANDARD_LIBRARY.has(top)) return { to: "builtin" };
    // A folder that only shares a package's name, such as `docker/`, does not make that package the repo's own.
    const isOwn = top === "" || this.#files(top).length > 0 || (second && this.#files(`${top}.${second}`).length > 0);
    if (!isOwn) return { to: "package", name: top };
    return { to: this.#find(module, (stem) => this.#layout.hasSourceless(stem)).length > 0 ? "asset" : "unresolved" };
  }
}
