// Turns each tool's way of writing aliases into one form.
import { escapeRegExp, remembered } from "orchestration-kit";
import { isRelative } from "../resolve/paths.ts";
import type { Setup } from "./setups.ts";
import { compiled, ROOT, UNREAD_KEY, type Value } from "./values.ts";

/** Where an alias sends a specifier. With neither, its target could not be read. */
export interface Rewrite {
  paths: string[];
  /** The bare name that it becomes, which may be a package's. */
  name?: string;
}

export interface Aliases {
  rewrite(specifier: string): Rewrite | undefined;
  /** Folders in which bare names are looked for. */
  roots: string[];
  /** Some aliases are made by code, so that not even their names are known. */
  isOpen: boolean;
}

interface Alias {
  pattern: RegExp;
  targets: string[];
}

const strings = (value: Value): string[] => [value].flat().filter((item) => typeof item === "string");
const known = new WeakMap<Setup, Aliases>();

export function aliasesOf(setup: Setup): Aliases {
  return remembered(known, setup, () => read(setup));
}

function read(setup: Setup): Aliases {
  const { tool } = setup;
  const given = setup.valuesOf(tool.aliasKeys).flatMap(entriesOf);
  const patterns = setup.valuesOf(tool.patternKeys).flatMap(entriesOf);
  const aliases = [
    ...[...given, ...Object.entries(tool.aliases ?? {})].flatMap(([key, target]) => toAlias(key, target)),
    // Jest puts the target in place of the whole name, and not only of what matched.
    ...patterns.flatMap(([key, target]) => toAlias({ pattern: `^.*?(?:${key}).*$` }, target)),
  ];
  const roots = setup.valuesOf(tool.rootKeys).flatMap(strings);
  return {
    roots: roots
      .filter((root) => !root.includes("node_modules"))
      .map((root) => setup.pathOf(root.replace(/\/\*+$/, ""))),
    isOpen: !tool.isForTests && given.some(([key]) => key === UNREAD_KEY),
    rewrite(specifier) {
      const alias = aliases.find(({ pattern }) => pattern.test(specifier));
      if (!alias) return undefined;
      const results = alias.targets.map((target) => setup.filled(specifier.replace(alias.pattern, target)));
      const installed = results.map((result) => /.*node_modules\/(.*)/.exec(result)?.[1]).find(Boolean);
      const bare = results.find((result) => !isRelative(result) && !result.startsWith("/"));
      const paths = results.filter((result) => result.startsWith(ROOT) || !result.includes("node_modules/"));
      return { paths: paths.map((path) => setup.pathOf(path)), name: installed ?? bare };
    },
  };
}

function entriesOf(value: Value): [key: Value, target: Value][] {
  if (value instanceof Map) return [...value];
  if (!Array.isArray(value)) return value === undefined ? [[UNREAD_KEY, undefined]] : [];
  return value.flatMap((item): [Value, Value][] => {
    if (!(item instanceof Map)) return item === undefined ? [[UNREAD_KEY, undefined]] : [];
    return [[item.get("find") ?? item.get("name"), item.get("replacement") ?? item.get("alias")]];
  });
}

function toAlias(key: Value, target: Value): Alias[] {
  // With `false`, webpack leaves a module out. It is still the package that the source names.
  if (target === false || key === UNREAD_KEY) return [];
  const targets = strings(target);
  if (typeof key === "object" && "pattern" in key) return [{ pattern: compiled(key.pattern), targets }];
  if (typeof key !== "string") return [];
  // Babel takes a key that starts with `^` for a regular expression, whose groups are `\1`.
  if (key.startsWith("^"))
    return [{ pattern: compiled(key), targets: targets.map((one) => one.replace(/\\(\d)/g, "$$$1")) }];
  const prefix = key.replace(/(?<=.)\$$|(?<=\/)\*$/, "");
  const end = key.length > 1 && key.endsWith("$") ? "$" : prefix.endsWith("/") ? "" : "(?=/|$)";
  // `path.resolve` drops the slash that ends a folder.
  const slash = prefix.endsWith("/") ? "/" : "";
  const literals = targets.map((one) => one.replace(/\/\*?$/, "").replaceAll("$", "$$$$") + slash);
  return [{ pattern: new RegExp(`^${escapeRegExp(prefix)}${end}`), targets: literals }];
}
