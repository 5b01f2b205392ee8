import type { Import, ImportKind } from "orchestration-kit";
import {
  dottedName,
  isCallable,
  keyName,
  type NodePlace,
  offsetsOf,
  stringValue,
  walkTree,
  withoutCasts,
} from "orchestration-kit/kits";
import type { Node, Program } from "oxc-parser";
import type { Export } from "./declarations.ts";
import { dependenciesOf } from "./wrappers.ts";

/** Every import has one of these words in it, so the rest of the tree need not be visited. */
const KEYWORDS = /\b(?:import|require|requirejs|define|from)\b/g;
const WHOLE = "*";

interface Found {
  start: number;
  specifier: string;
  kind: ImportKind;
  /** Each name taken, or `*`, with the name that it gets here or is passed on under. */
  taken: [name: string, as?: string][];
  reexport?: boolean;
  /** The names are bound inside a function or a block, where no export can refer to them. */
  isLocal?: boolean;
}

/** In source order. A name that is imported and then exported adds a re-export after its import. */
export function readImports(program: Program, text: string, exports: readonly Export[]): Import[] {
  const found: Found[] = [];
  const visit = (place: NodePlace) => {
    const entry = importAt(place);
    if (entry) found.push(entry);
    for (const specifier of dependenciesOf(place.node)) {
      found.push({ start: place.node.start, specifier, kind: "static", taken: [] });
    }
    return !entry || place.node.type === "TSImportType";
  };
  walkTree(program, visit, offsetsOf(text, KEYWORDS));

  const exported = new Map<string | undefined, Export[]>();
  for (const entry of exports) {
    if (!exported.has(entry.local)) exported.set(entry.local, []);
    exported.get(entry.local)?.push(entry);
  }
  return found
    .sort((a, b) => a.start - b.start)
    .flatMap((entry) => {
      if (exported.size === 0 || entry.reexport || entry.isLocal) return toImport(entry);
      const passed = entry.taken.flatMap(([name, local]) => (exported.get(local) ?? []).map((as) => ({ name, ...as })));
      if (passed.length === 0) return toImport(entry);
      for (const [, local] of entry.taken) exported.delete(local);
      const kind = passed.every(({ isType }) => isType) ? "type" : entry.kind;
      return [entry, { ...entry, kind, reexport: true, taken: passed.map(({ name, as }) => pair(name, as)) }].map(
        toImport,
      );
    });
}

const pair = (name: string, as?: string): Found["taken"][number] => [name, as];

function toImport({ specifier, kind, taken, reexport }: Found): Import {
  const entry: Import = { specifier, kind };
  if (taken.length > 0 && taken.every(([name]) => name !== WHOLE))
    entry.names = [...new Set(taken.map(([name]) => name))];
  if (!reexport) return entry;
  const renamed = taken.flatMap(([name, as]) => (as === undefined || (as === name && entry.names) ? [] : [[as, name]]));
  return { ...entry, reexport, ...(renamed.length > 0 && { aliases: Object.fromEntries(renamed) }) };
}

function importAt(place: NodePlace): Found | undefined {
  const { node } = place;
  const found = (source: Node, isType: boolean, taken: Found["taken"], reexport?: boolean): Found | undefined => {
    const specifier = stringValue(source);
    return specifier ? { start: node.start, specifier, kind: isType ? "type" : "static", taken, reexport } : undefined;
  };
  switch (node.type) {
    case "ImportDeclaration": {
      const { specifiers } = node;
      const areTypes =
        specifiers.length > 0 && specifiers.every((one) => "importKind" in one && one.importKind === "type");
      const taken = specifiers.map((one) => {
        const whole = one.type === "ImportDefaultSpecifier" ? "default" : WHOLE;
        return pair(one.type === "ImportSpecifier" ? keyName(one.imported) : whole, one.local.name);
      });
      return found(node.source, node.importKind === "type" || areTypes, taken);
    }
    case "ExportNamedDeclaration": {
      if (!node.source) return undefined;
      const areTypes = node.specifiers.length > 0 && node.specifiers.every(({ exportKind }) => exportKind === "type");
      const taken = node.specifiers.map(({ local, exported }) => pair(keyName(local), keyName(exported)));
      return found(node.source, node.exportKind === "type" || areTypes, taken, taken.length > 0);
    }
    case "ExportAllDeclaration":
      return found(
        node.source,
        node.exportKind === "type",
        [pair(WHOLE, node.exported ? keyName(node.exported) : undefined)],
        true,
      );
    case "TSImportEqualsDeclaration": {
      if (node.moduleReference.type !== "TSExternalModuleReference") return undefined;
      const isExported = place.up?.node.type === "ExportNamedDeclaration";
      return found(
        node.moduleReference.expression,
        node.importKind === "type",
        [pair(WHOLE, node.id.name)],
        isExported,
      );
    }
    case "TSImportType": {
      let first = node.qualifier;
      while (first?.type === "TSQualifiedName") first = first.left;
      return found(node.source, true, first ? [pair(first.name)] : []);
    }
    default: {
      const specifier = specifierOf(node);
      if (!specifier) return undefined;
      const kind = node.type === "ImportExpression" || isDeferred(place) ? "lazy" : "static";
      return { start: node.start, specifier, kind, ...useOf(place) };
    }
  }
}

function specifierOf(node: Node): string | undefined {
  if (node.type === "ImportExpression") return stringValue(node.source);
  const isRequire =
    node.type === "CallExpression" && node.callee.type === "Identifier" && node.callee.name === "require";
  return isRequire ? stringValue(node.arguments[0]) : undefined;
}

/** The module that an expression is, or is a property of: `require("a").b`, `await import("a")`. */
export function loadedBy(expression: Node): string | undefined {
  let node = withoutCasts(expression);
  if (node.type === "AwaitExpression") return specifierOf(node.argument);
  while (node.type === "MemberExpression") node = node.object;
  // Without `await`, `import()` gives a promise.
  return node.type === "ImportExpression" ? undefined : specifierOf(node);
}

/** Whether the code runs later than its module's loading. A function that is called on the spot does not. */
function isDeferred(place: NodePlace): boolean {
  for (let at = place.up; at; at = at.up) {
    if (at.node.type === "PropertyDefinition" && !at.node.static) return true;
    if (!isCallable(at.node)) continue;
    const outer = at.up?.node;
    const isCall = outer?.type === "MemberExpression" && /^(?:call|apply)$/.test(keyName(outer.property));
    if (!isCall && (outer?.type !== "CallExpression" || outer.callee !== at.node)) return true;
  }
  return false;
}

/** What is done with the module that `require` or `import()` gives. */
function useOf(place: NodePlace): Pick<Found, "taken" | "reexport" | "isLocal"> {
  let at = place;
  if (at.node.type === "ImportExpression") {
    if (at.up?.node.type !== "AwaitExpression") return { taken: [] };
    at = at.up;
  }
  while (at.up && at.up.node !== withoutCasts(at.up.node)) at = at.up;
  let name = WHOLE;
  if (at.up?.node.type === "MemberExpression" && !at.up.node.computed) {
    name = at.up.node.property.name;
    at = at.up;
  }
  const user = at.up?.node;
  if (user?.type === "VariableDeclarator") {
    const isLocal = at.up?.up?.up?.node.type !== "Program";
    if (user.id.type === "Identifier") return { taken: [pair(name, user.id.name)], isLocal };
    if (user.id.type !== "ObjectPattern" || name !== WHOLE) return { taken: [pair(name)] };
    const taken = user.id.properties.map((one) =>
      one.type === "Property" && !one.computed ? pair(keyName(one.key), dottedName(one.value)) : pair(WHOLE),
    );
    return { taken, isLocal };
  }
  const isInObject = user?.type === "SpreadElement" || (user?.type === "Property" && !user.computed);
  const assignment = isInObject ? at.up?.up?.up?.node : user;
  const target = assignment?.type === "AssignmentExpression" ? dottedName(assignment.left) : undefined;
  if (target === "module.exports") {
    const as = user?.type === "Property" ? keyName(user.key) : name === WHOLE ? undefined : "default";
    return { taken: [pair(name, as)], reexport: true };
  }
  const as = isInObject ? undefined : /^(?:module\.)?exports\.([^.]+)$/.exec(target ?? "")?.[1];
  return { taken: [pair(name, as)], reexport: as !== undefined };
}
