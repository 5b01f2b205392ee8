// Links each file's imports: as the compiler would, and then as the tools of its project do.
import type { ExtractedFile, LinkContext, ResolvedImport, Target } from "orchestration-kit";
import type { ScriptImport } from "../inferred.ts";
import { aliasesOf, type Rewrite } from "../tools/aliases.ts";
import { AutoImports } from "../tools/auto-imports.ts";
import { denoImports } from "../tools/deno.ts";
import { AUTO_COMPONENT, REGISTRATIONS } from "../tools/free-names.ts";
import { Layers } from "../tools/layers.ts";
import type { Registration } from "../tools/registrations.ts";
import { findSetups, Setup } from "../tools/setups.ts";
import { PLATFORMS, TOOLS, type Tool } from "../tools/table.ts";
import { ASSET } from "./files.ts";
import { matchedFiles } from "./globs.ts";
import { firstAnswer, folderOf, isRelative, join, memoised } from "./paths.ts";
import { Resolver, type View } from "./resolver.ts";
import { aliased } from "./tsconfig.ts";
import { affectedByTypes, namesInDoubt, typeNamesOf } from "./type-names.ts";

export interface LinkOptions {
  /** Targets are from the repo's root. */
  aliases: Record<string, string>;
  tools: Tool[];
}

type Found = Target & { inferred?: true };

const WORKER = /[?&](?:shared)?worker\b|^worker-loader\b/;

/** A query asks about one file after another, and would otherwise have the configs read again for each. */
const linkers = new WeakMap<LinkContext["files"], Linker>();

/**
 * Where an import leads depends on paths and configs, so an edit affects only its file. The exceptions are
 * auto-imports, registered components and re-exported types.
 */
export async function link(context: LinkContext, options: LinkOptions): Promise<Map<string, ResolvedImport[]>> {
  const linker = linkers.get(context.files) ?? (await Linker.of(context, options));
  linkers.set(context.files, linker);
  const { edits, added = [], removed = [] } = context;
  const changed = [
    ...(edits ?? []).flatMap(({ before, after }) => (before === after ? [] : [before, after])),
    ...added,
    ...removed,
  ];
  const isLocal = edits && !changed.some((file) => linker.providesNames(file));
  const files = isLocal ? [...edits.map(({ after }) => after), ...added, ...affectedByTypes(context)] : context.files;
  return new Map(files.map((file) => [file.path, linker.importsOf(file)]));
}

class Linker {
  readonly #context: LinkContext;
  readonly #resolver: Resolver;
  readonly #setupsFor: (folder: string) => Setup[];
  readonly #stated: Setup;
  readonly #deno: ReturnType<typeof denoImports>;
  readonly #auto: AutoImports;
  #byPath: Map<string, ExtractedFile> | undefined;
  #registered: { path: string; registration: Registration }[] | undefined;

  static async of(context: LinkContext, { aliases, tools }: LinkOptions): Promise<Linker> {
    const resolver = new Resolver(context);
    const setupsFor = await findSetups([...tools, ...TOOLS], context, resolver.workspaces);
    return new Linker(context, resolver, setupsFor, new Setup({ aliases }, "", context));
  }

  private constructor(context: LinkContext, resolver: Resolver, setupsFor: (folder: string) => Setup[], stated: Setup) {
    this.#context = context;
    this.#resolver = resolver;
    this.#setupsFor = setupsFor;
    this.#stated = stated;
    this.#deno = denoImports(context);
    this.#auto = new AutoImports(context, resolver.workspaces, new Layers(context, resolver.workspaces, setupsFor));
  }

  providesNames(file: ExtractedFile): boolean {
    if (file.kept(REGISTRATIONS)) return true;
    return this.#auto.isProvider(file.path, this.#setupsFor(folderOf(file.path)));
  }

  importsOf(file: ExtractedFile): ResolvedImport[] {
    const view = this.#resolver.from(file.path);
    const written = file.specifiers.flatMap((entry: ScriptImport) => {
      const isWorker = WORKER.test(entry.specifier);
      const targets = this.#targets(entry, view).filter(({ to }) => !entry.isGuess || to === "file");
      return targets.map((target): ResolvedImport => {
        if (isWorker) return { ...entry, kind: "lazy", inferred: true, ...target };
        return { ...entry, ...(this.#isErased(entry, target, view) && { kind: "type" }), ...target };
      });
    });
    return written.concat(this.#auto.importsOf(file, this.#setupsFor(view.folder)));
  }

  #isErased(entry: ScriptImport, target: Target, { config }: View): boolean {
    if (config?.keepsImports) return false;
    if (entry.erasable === "plain" || (entry.erasable === "decorated" && !config?.emitsMetadata)) return true;
    const names = namesInDoubt(entry);
    return target.to === "file" && names.length > 0 && names.every((name) => this.#typesIn(target.path).has(name));
  }

  readonly #typesIn = memoised((path) => {
    this.#byPath ??= new Map(this.#context.files.map((file) => [file.path, file]));
    const file = this.#byPath.get(path);
    return file ? typeNamesOf(file) : new Set<string>();
  });

  #targets(entry: ScriptImport, view: View): Found[] {
    const { specifier, names = [] } = entry;
    const setups = this.#setupsFor(view.folder);
    const files = (paths: string[]) => paths.map((path): Found => ({ to: "file", path, inferred: true }));
    if (entry.except || entry.context)
      return files(matchedFiles(entry, this.#context, (start) => this.#folderFor(start, view)));
    if (entry.isGuess && specifier.startsWith(AUTO_COMPONENT))
      return files(this.#component(specifier.slice(AUTO_COMPONENT.length), view));
    const components = specifier === "#components" ? names.flatMap((name) => this.#auto.component(name, setups)) : [];
    if (components.length > 0) return files(components);

    const wantsTypes = entry.kind === "type";
    const plain = this.#target(specifier, view, wantsTypes);
    // A package of shared components need not name React Native itself, so a missing file is looked for this way too.
    const isMissing = plain.to === "unresolved" && !entry.isGuess;
    const platforms = setups.find(({ tool }) => tool.platforms)?.tool.platforms ?? (isMissing && PLATFORMS);
    if (!platforms) return [plain];
    const variants = platforms.flatMap((platform) => {
      const found = this.#target(specifier, view, wantsTypes, `.${platform}`);
      return found.to === "file" && found.path.includes(`.${platform}.`) ? found.path : [];
    });
    return variants.length > 0 && plain.to !== "file" ? files(variants) : [plain, ...files(variants)];
  }

  /** The files of a component that a template uses with no import. */
  #component(tag: string, { folder }: View): string[] {
    const automatic = this.#auto.component(tag, this.#setupsFor(folder));
    if (automatic.length > 0) return automatic;
    this.#registered ??= this.#context.files.flatMap((file) =>
      (file.kept<Registration[]>(REGISTRATIONS) ?? []).map((registration) => ({ path: file.path, registration })),
    );
    // Each package of a workspace may be an app of its own.
    const packageOf = (at: string) => this.#resolver.workspaces.enclosing(at)[0];
    return this.#registered.flatMap(({ path, registration: [name, specifier] }) => {
      if (name !== tag || packageOf(folderOf(path)) !== packageOf(folder)) return [];
      const found = this.#target(specifier, this.#resolver.from(path), false);
      return found.to === "file" ? found.path : [];
    });
  }

  #target(written: string, view: View, wantsTypes: boolean, suffix?: string): Found {
    const usual = view.resolve(written, wantsTypes, suffix);
    if (usual.to === "file" || usual.to === "asset") return usual;
    const [, specifier = "", query = ""] = /([^!?]*)(\?[^!]*)?$/.exec(written) ?? [];
    const setups = this.#setupsFor(view.folder);
    const maker = setups.find(({ tool }) => tool.virtual?.some((name) => `${specifier}/`.startsWith(`${name}/`)));
    if (maker) return { to: "package", name: maker.tool.packages?.[0] ?? specifier };
    if (isRelative(specifier)) return usual;

    const isDependency =
      usual.to === "builtin" ||
      (usual.to === "package" && this.#resolver.workspaces.dependency(usual.name, view.folder));
    const fileAmong = (paths: readonly string[]) =>
      firstAnswer(paths, (path): Found | undefined => {
        const found = view.resolvePath(path + query, wantsTypes, suffix);
        return found.to === "unresolved" ? undefined : { ...found, inferred: true };
      });

    const inForce = setups.filter(({ tool }) => !(tool.isForTests && isDependency));
    const rewrites = this.#rewrites(specifier, view, inForce);
    const roots = isDependency || ASSET.test(specifier) ? [] : inForce.flatMap((setup) => aliasesOf(setup).roots);
    const sought = rewrites.flatMap(({ paths }) => paths);
    const local = fileAmong([...sought, ...roots.map((root) => join(root, specifier))]);
    if (local || isDependency) return local ?? usual;

    const renamed = rewrites[0]?.name && view.resolve(rewrites[0].name, wantsTypes, suffix);
    // A bare target, such as `src/lib`, is a package only if something says so.
    if (
      renamed &&
      (renamed.to !== "package" ||
        sought.length === 0 ||
        this.#resolver.workspaces.dependency(renamed.name, view.folder))
    ) {
      if (renamed.to !== "unresolved") return { ...renamed, inferred: true };
    }
    const isOpen = !specifier.includes(":") && inForce.some((setup) => aliasesOf(setup).isOpen);
    if (rewrites.length === 0 && !isOpen) return usual;
    return { to: "unresolved", sought: [...sought, ...(usual.to === "unresolved" ? (usual.sought ?? []) : [])] };
  }

  #rewrites(specifier: string, { folder }: View, setups: readonly Setup[]): Rewrite[] {
    const byTools = [this.#stated, ...setups].map((setup) => aliasesOf(setup).rewrite(specifier));
    return [...byTools, this.#deno(specifier, folder)].filter((rewrite) => rewrite !== undefined);
  }

  /** The folder that a glob starts in. */
  #folderFor(start: string, view: View): string | undefined {
    if (isRelative(start)) return join(view.folder, start);
    const setups = this.#setupsFor(view.folder);
    if (start.startsWith("/"))
      return setups[0]?.pathOf(start) ?? join(this.#resolver.workspaces.enclosing(view.folder)[0] ?? "", start);
    return aliased(view.config, start)?.targets[0] ?? this.#rewrites(start, view, setups)[0]?.paths[0];
  }
}
