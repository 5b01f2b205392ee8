// Reads import statements, and tells which of them pass names on.
import type { Import, ImportKind } from "orchestration-kit";
import type { Exports } from "./exports.ts";
import type { Item } from "./outline.ts";

/** `name as alias`, where the name is a module's in an `import` and a member's in a `from`. */
type Binding = [name: string, alias: string | undefined];

const FROM = /^from ?(\.*) ?((?!import\b)[\w\x80-\uffff.]*) ?import(?![\w\x80-\uffff])(.*)/;
const BINDING = /^ ?(\*|[A-Za-z_\x80-\uffff][\w\x80-\uffff.]*)(?: as ([\w\x80-\uffff]+))?/;

/** From the text, not the tree, so that a broken statement still gives the names that it has. */
export function importsOf({ code, block }: Item, path: string, exports: Exports): Import[] {
  const line = flattened(code);
  const isLazy = code.startsWith("lazy") && block.kind === "static";
  const kind: ImportKind = path.endsWith(".pyi") ? "type" : isLazy ? "lazy" : block.kind;
  const isGlobal = !block.isLocal && !block.owner;
  // Type checkers read `import a as a` as a promise to pass the name on.
  const isPromised = ([name, alias]: Binding) => name === alias || exports.isListed(alias ?? name);

  if (line.startsWith("import")) {
    return bindingsIn(line.slice("import".length)).map(([specifier, alias]) =>
      isGlobal && isPromised([specifier, alias])
        ? { specifier, kind, reexport: true, aliases: { [alias ?? specifier]: "*" } }
        : { specifier, kind },
    );
  }

  const [, dots = "", module = "", list = ""] = FROM.exec(line) ?? [];
  const specifier = dots + module;
  const bindings = bindingsIn(list);
  if (!specifier) return [];
  if (bindings.length === 0) return [{ specifier, kind }];
  if (bindings[0]?.[0] === "*") return [{ specifier, kind, reexport: true }];

  // A package's `__init__` gathers the names of its own modules for others to import.
  const isOwn = specifier.startsWith(".") || `/${path}`.includes(`/${module.split(".", 1)[0]}/`);
  const gathers = isOwn && /(?:^|\/)__init__\.pyi?$/.test(path);
  const isPassedOn = (binding: Binding) =>
    isGlobal && (isPromised(binding) || (gathers && exports.has(binding[1] ?? binding[0])));
  const namesOf = (some: Binding[]) => [...new Set(some.map(([name]) => name))];
  const used = bindings.filter((binding) => !isPassedOn(binding));
  const passed = bindings.filter(isPassedOn);
  const renamed = passed.flatMap(([name, alias]) => (alias && alias !== name ? [[alias, name]] : []));
  const aliases = renamed.length > 0 && { aliases: Object.fromEntries(renamed) };
  return [
    ...(used.length > 0 ? [{ specifier, kind, names: namesOf(used) }] : []),
    ...(passed.length > 0 ? [{ specifier, kind, names: namesOf(passed), reexport: true, ...aliases }] : []),
  ];
}

/** Each name that an import statement binds, with the dotted name that it stands for. */
export function namesBoundBy(code: string): [local: string, dotted: string][] {
  const line = flattened(code);
  const [, dots = "", module = "", list = line.slice("import".length)] = FROM.exec(line) ?? [];
  const lead = (dots + module).replace(/(?<=[^.])$/, ".");
  return bindingsIn(list).map(([name, alias]) => {
    const [head = name] = name.split(".");
    return alias ? [alias, lead + name] : [head, lead + head];
  });
}

const flattened = (code: string): string =>
  code
    .replace(/[\s\\()]+/g, " ")
    .replace(/ ?\. ?/g, ".")
    .replace(/^lazy /, "");

function bindingsIn(list: string): Binding[] {
  return list.split(",").flatMap((part): Binding[] => {
    const [, name, alias] = BINDING.exec(part) ?? [];
    return name ? [[name, alias]] : [];
  });
}
