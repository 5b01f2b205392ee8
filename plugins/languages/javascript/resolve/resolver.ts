// Resolves imports as TypeScript's `bundler` mode would, from the snapshot alone.

import { isBuiltin } from "node:module";
import type { LinkContext, Target } from "orchestration-kit";
import { remembered } from "orchestration-kit";
import { ASSET, findModule } from "./files.ts";
import { findEntry, findSource, findTarget, type PackageLookup, targetsOf } from "./packages.ts";
import { firstAnswer, folderOf, isRelative, join, pathsIn, upwards, within } from "./paths.ts";
import { aliased, type Config, Configs } from "./tsconfig.ts";
import { Workspaces } from "./workspaces.ts";

const PACKAGE = /^((?:@[\w.-]+\/)?\w[\w.-]*)(?:@[^/]*)?(?:\/(.*))?$/;

/** Resolves the imports of one file. With a `suffix`, such as `.ios`, only files that have it are looked for. */
export interface View {
  folder: string;
  config: Config | undefined;
  resolve(specifier: string, wantsTypes: boolean, suffix?: string): Target;
  /** The same for a path from the repo's root. */
  resolvePath(path: string, wantsTypes: boolean, suffix?: string): Target;
}

interface Importer extends PackageLookup {
  folder: string;
  config: Config | undefined;
}

export class Resolver {
  readonly #context: LinkContext;
  readonly workspaces: Workspaces;
  readonly #configs: Configs;
  readonly #answers = new Map<Config | undefined, Map<string, Target>>();

  constructor(context: LinkContext) {
    this.#context = context;
    this.workspaces = new Workspaces(context);
    // Read even if no import needs it, so that the user hears if it is broken: it may also hold our config.
    this.workspaces.manifest("");
    this.#configs = new Configs(context, (specifier, from) => this.#sharedConfig(specifier, from));
  }

  from(path: string): View {
    const folder = folderOf(path);
    const config = this.#configs.governing(path);
    const requires = /\.c[jt]s$/.test(path);
    const answers = remembered(this.#answers, config, () => new Map<string, Target>());
    const resolve: View["resolve"] = (specifier, wantsTypes, suffix) => {
      const key = `${folder}\0${specifier}\0${wantsTypes}${requires}${suffix}`;
      const answer =
        answers.get(key) ??
        this.#resolve(specifier, {
          folder,
          config,
          requires,
          wantsTypes,
          repo: this.#context,
          manifest: this.workspaces.manifest,
          configs: this.#configs,
          suffixes: suffix ? [suffix] : (config?.suffixes ?? [""]),
          conditions: config?.conditions ?? [],
          isMapped: this.#context.isMapped,
        });
      answers.set(key, answer);
      return answer;
    };
    const toRoot = "../".repeat(upwards(folder).length - 1) || "./";
    return { folder, config, resolve, resolvePath: (target, ...rest) => resolve(toRoot + target, ...rest) };
  }

  #resolve(written: string, importer: Importer): Target {
    // Bundlers take loaders before a path, and a query after it.
    const [specifier = "", query = ""] = written.slice(written.lastIndexOf("!") + 1).split("?");
    const found = isRelative(specifier) ? this.#relative(specifier, importer) : this.#bare(specifier, importer);
    if (typeof found === "object") return found;
    if (/^(?:raw|url)\b/.test(query)) return { to: "asset" };
    // A stylesheet or the like is source as soon as some language maps it.
    if (ASSET.test(found ?? specifier) && !(found && importer.isMapped(found))) return { to: "asset" };
    if (found !== undefined) return { to: "file", path: found };
    return { to: "unresolved", sought: this.#sought(specifier, importer) };
  }

  /** The places where a module of this name belongs, without extensions unless it has one. */
  #sought(specifier: string, importer: Importer): string[] {
    const { config, folder } = importer;
    // SvelteKit and Nuxt declare such names in a generated base config, which no snapshot holds.
    const bases = /^[^.]|\/\$types(?:\.js)?$/.test(specifier) ? (config?.missingBases ?? []) : [];
    if (isRelative(specifier)) return [...placesOf(specifier, importer), ...bases];
    const alias = aliased(config, specifier);
    if (alias) return this.#claims(alias.prefix, specifier, alias.targets) ? alias.targets : [];

    const [, name, subpath = ""] = PACKAGE.exec(specifier) ?? [];
    const home = name ? this.workspaces.find(name, folder) : (this.workspaces.enclosing(folder)[0] ?? "");
    if (home === undefined) return bases;
    const manifest = importer.manifest(home);
    const entry = name ? (subpath ? `./${subpath}` : ".") : specifier;
    const targets = targetsOf(manifest, entry, importer.conditions, importer.requires);
    const unlisted = name && !manifest?.exports ? [subpath || String(manifest?.main ?? "index")] : [];
    return [...[...targets, ...unlisted].map((target) => join(home, target)), ...(name ? [] : bases)];
  }

  /**
   * Whether an alias was meant for this specifier. One that ends in mid-name, such as `~*`, also matches the modules that
   * a bundler makes up, such as `~icons/ri/home` or `~pages`. It claims only a path into a folder that is there.
   */
  #claims(prefix: string, specifier: string, targets: string[]): boolean {
    if (prefix === specifier || prefix.includes("/") || specifier[prefix.length] === "/") return true;
    const hasFolder = (target: string) => pathsIn(this.#context, folderOf(target)).length > 0;
    return specifier.includes("/") && targets.some(hasFolder);
  }

  #relative(specifier: string, importer: Importer): string | undefined {
    const isFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
    return firstAnswer(placesOf(specifier, importer), (place) => findModule(place, importer, isFolder));
  }

  #bare(specifier: string, importer: Importer): string | Target | undefined {
    const { config, folder } = importer;
    const alias = aliased(config, specifier);
    const places = alias?.targets ?? (config?.baseUrl === undefined ? [] : [join(config.baseUrl, specifier)]);
    const local = firstAnswer(places, (place) =>
      place.includes("node_modules/") ? undefined : findModule(place, importer),
    );
    if (local !== undefined) return local;
    if (specifier.startsWith("#")) return this.#subpathImport(specifier, importer);

    const found = this.#package(specifier, importer);
    if (!alias?.prefix || typeof found === "string") return found;
    // An alias that leads nowhere is unresolved, unless it shadows a real package or leads to unbuilt output.
    const isReal = found?.to !== "package" || this.workspaces.dependency(found.name, folder);
    if (found && (isReal || places.some((place) => place.includes("node_modules/")))) return found;
    return firstAnswer(places, (place) => {
      const [home = ""] = this.workspaces.enclosing(folderOf(place));
      const output = within(home, place) ?? "";
      return /^(?:dist|build|out|lib)\b/.test(output) ? findSource(home, output, importer) : undefined;
    });
  }

  #subpathImport(specifier: string, importer: Importer): string | Target | undefined {
    const [home = ""] = this.workspaces.enclosing(importer.folder);
    const targets = targetsOf(importer.manifest(home), specifier, importer.conditions, importer.requires);
    const external = targets.find((target) => !isRelative(target));
    if (external && external === targets[0]) return this.#package(external, importer);
    return findTarget(home, targets.filter(isRelative), importer) ?? (external && this.#package(external, importer));
  }

  #package(specifier: string, importer: Importer): string | Target | undefined {
    if (/^(?:node|bun|cloudflare):/.test(specifier) || isBuiltin(specifier)) return { to: "builtin" };
    const [, name, subpath = ""] = PACKAGE.exec(specifier.replace(/^(?:npm|jsr):/, "")) ?? [];
    if (!name) {
      // A URL, or a bundler's virtual module such as `virtual:icons`.
      const origin = /^(?:https?:\/\/[^/]+|[a-z][\w-]+:[^/]+)/.exec(specifier)?.[0];
      return origin ? { to: "package", name: origin } : undefined;
    }
    const home = this.workspaces.find(name, importer.folder);
    return home === undefined ? { to: "package", name } : findEntry(home, subpath, importer);
  }

  #sharedConfig(specifier: string, from: string): string[] {
    const [, name = "", subpath = ""] = PACKAGE.exec(specifier) ?? [];
    const home = this.workspaces.find(name, folderOf(from));
    if (home === undefined) return [];
    const manifest = this.workspaces.manifest(home);
    const exported = targetsOf(manifest, subpath ? `./${subpath}` : ".", [], true);
    return [...exported, subpath || String(manifest?.tsconfig ?? "")].map((entry) => join(home, entry));
  }
}

/** Where a relative specifier points: from its own folder, and from the same folder under each of `rootDirs`. */
function placesOf(specifier: string, { folder, config }: Importer): string[] {
  const path = join(folder, specifier);
  const roots = config?.rootDirs ?? [];
  const [rest] = roots.flatMap((root) => within(root, path) ?? []).sort((a, b) => a.length - b.length);
  return [path, ...(rest === undefined ? [] : roots.map((root) => join(root, rest)))];
}
