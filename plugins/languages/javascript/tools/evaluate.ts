// Works out what an expression of a config gives, as far as that needs none of its code to be run.
import { posix } from "node:path";
import { dottedName, isCallable, keyName, walkTree, withoutCasts } from "orchestration-kit/kits";
import type { CallExpression, NewExpression, Node, ObjectExpression } from "oxc-parser";
import { method, objectFunction } from "./library.ts";
import { ROOT, UNREAD_KEY, type Value } from "./values.ts";

/** A config file, or one that it imports. Scopes are ignored: configs seldom use a name twice. */
export interface Module {
  /** It starts with `ROOT`. */
  path: string;
  variables: Map<string, () => Value>;
  load(specifier: string): Value;
  /** Where the tool is run. */
  workingFolder: string;
  /** Shared by all modules. It ends definitions that go round in circles. */
  budget: { steps: number };
}

type Locals = ReadonlyMap<string, Value>;

const MAX_STRING = 1000;
/** These give what they are given, as far as paths and keys go. */
const TRANSPARENT = /^(?:define\w*Config|fileURLToPath|normalizePath|normalize|realpathSync|slash|freeze|String)$/;

export function evaluate(given: Node | null | undefined, module: Module, locals: Locals = new Map()): Value {
  if (!given || module.budget.steps-- < 0) return undefined;
  const node = withoutCasts(given);
  const of = (inner: Node | null | undefined) => evaluate(inner, module, locals);
  if (isCallable(node)) {
    return (...values) => {
      const inner = new Map(locals);
      bind(node.params, values, inner);
      return run(node.body, module, inner);
    };
  }
  switch (node.type) {
    case "Literal":
      if ("regex" in node) return { pattern: node.regex.pattern };
      return typeof node.value === "string" || typeof node.value === "boolean" ? node.value : undefined;
    case "TemplateLiteral":
      return joined(
        node.quasis.flatMap(({ value, tail }, at) => [value.cooked ?? "", tail ? "" : of(node.expressions[at])]),
      );
    case "BinaryExpression":
      return node.operator === "+" ? joined([of(node.left), of(node.right)]) : undefined;
    case "LogicalExpression":
      return node.operator === "&&" ? of(node.right) : (of(node.left) ?? of(node.right));
    case "ConditionalExpression":
      return merged([of(node.alternate), of(node.consequent)]);
    case "ArrayExpression":
      return listOf(node.elements, of);
    case "ObjectExpression":
      return objectOf(node, of);
    case "Identifier":
      if (locals.has(node.name)) return locals.get(node.name);
      if (node.name === "__dirname") return posix.dirname(module.path);
      return node.name === "__filename" ? module.path : module.variables.get(node.name)?.();
    case "MemberExpression": {
      const name = node.computed ? of(node.property) : keyName(node.property);
      if (node.object.type === "MetaProperty") return name === "dirname" ? posix.dirname(module.path) : module.path;
      const object = of(node.object);
      if (typeof object === "string") return name === "pathname" || name === "href" ? object : undefined;
      return object instanceof Map ? object.get(String(name)) : undefined;
    }
    case "CallExpression":
    case "NewExpression":
      return resultOf(node, module, of);
    default:
      return undefined;
  }
}

type Evaluate = (node: Node | null | undefined) => Value;

/** Gives each name in a list of patterns its part of the values. */
function bind(patterns: readonly (Node | null)[], values: Value[], locals: Map<string, Value>): void {
  for (const [at, pattern] of patterns.entries()) {
    const value = values[at];
    if (pattern?.type === "Identifier") locals.set(pattern.name, value);
    else if (pattern?.type === "RestElement") bind([pattern.argument], [values.slice(at)], locals);
    else if (pattern?.type === "AssignmentPattern") bind([pattern.left], [value], locals);
    else if (pattern?.type === "ArrayPattern") bind(pattern.elements, Array.isArray(value) ? value : [], locals);
    else if (pattern?.type === "ObjectPattern") {
      for (const one of pattern.properties)
        if (one.type === "Property") bind([one.value], [member(value, keyName(one.key))], locals);
    }
  }
}

const member = (value: Value, name: string) => (value instanceof Map ? value.get(name) : undefined);

/** What a function returns. Of its statements, only variables and `local[key] = value` are followed. */
function run(body: Node | null, module: Module, locals: Map<string, Value>): Value {
  const of: Evaluate = (node) => evaluate(node, module, locals);
  if (body?.type !== "BlockStatement") return of(body);
  for (const node of body.body) {
    if (node.type === "ReturnStatement") return of(node.argument);
    if (node.type === "VariableDeclaration")
      for (const { id, init } of node.declarations) bind([id], [of(init)], locals);
    if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression") continue;
    const { left, right } = node.expression;
    const name = (left.type === "MemberExpression" && dottedName(left.object)) || "";
    const object = locals.get(name);
    if (left.type !== "MemberExpression" || !(object instanceof Map)) continue;
    const key = left.computed ? of(left.property) : keyName(left.property);
    locals.set(name, new Map(object).set(typeof key === "string" ? key : UNREAD_KEY, of(right)));
  }
  return undefined;
}

function joined(parts: Value[]): Value {
  return parts.every((part) => typeof part === "string") ? parts.join("").slice(0, MAX_STRING) : undefined;
}

const listOf = (items: (Node | null)[], of: Evaluate): Value[] =>
  items.flatMap((item) => (item?.type === "SpreadElement" ? of(item.argument) : [of(item)]));

/** Objects and lists are joined. Of any other values, the last that is known counts. */
function merged(values: Value[]): Value {
  const known = values.filter((value) => value !== undefined);
  if (known.length > 0 && known.every((value) => value instanceof Map))
    return new Map(known.flatMap((map) => [...map]));
  return known.length > 0 && known.every(Array.isArray) ? known.flat() : known.at(-1);
}

function objectOf({ properties }: ObjectExpression, of: Evaluate): Value {
  const entries = properties.flatMap((one): [string, Value][] => {
    if (one.type === "Property") {
      const key = one.computed ? of(one.key) : keyName(one.key);
      return [[typeof key === "string" ? key : UNREAD_KEY, of(one.value)]];
    }
    const spread = of(one.argument);
    if (spread instanceof Map) return [...spread];
    // `...config.resolve.alias` only keeps what the tool had already.
    return one.argument.type === "CallExpression" ? [[UNREAD_KEY, undefined]] : [];
  });
  return new Map(entries);
}

function resultOf(node: CallExpression | NewExpression, module: Module, of: Evaluate): Value {
  const values = listOf(node.arguments, of);
  const { callee } = node;
  const name = callee.type === "MemberExpression" ? keyName(callee.property) : (dottedName(callee) ?? "");
  const receiver = callee.type === "MemberExpression" ? of(callee.object) : undefined;
  const own = callee.type === "MemberExpression" ? member(receiver, name) : of(callee);
  if (typeof own === "function") return own(...values);
  if (TRANSPARENT.test(name)) return values[0];
  if (name === "assign" || name.startsWith("merge")) return merged(values);
  if (callee.type === "MemberExpression") {
    const isStatic = dottedName(callee.object) === "Object";
    const result = isStatic ? objectFunction(name, values[0]) : method(receiver, name, values);
    if (result !== undefined) return result;
  }
  if (name === "cwd") return module.workingFolder;
  if (!values.every((value) => typeof value === "string")) return undefined;
  const [first = "", second] = values;
  if (dottedName(callee) === "require.resolve")
    return first.startsWith(".") ? posix.join(module.path, "..", first) : first;
  if (name === "require") return module.load(first);
  if (name === "RegExp") return { pattern: first };
  if (name === "dirname") return posix.dirname(first);
  if (name === "join") return values.length > 0 && first !== "," ? posix.join(...values) : undefined;
  if (name === "resolve") return posix.resolve(module.workingFolder, ...values);
  return name === "URL" && second?.startsWith(ROOT) ? posix.join(second, "..", first) : undefined;
}

/** Notes a module's variables and imports, and returns a way to get what it exports. */
export function declare(program: Node, module: Module): () => Value {
  const { variables } = module;
  const define = (name: string, compute: () => Value) => {
    let known: { value?: Value } | undefined;
    variables.set(name, () => {
      if (known) return known.value;
      // Set first, so that a variable which is defined by itself is merely unknown.
      known = {};
      known.value = compute();
      return known.value;
    });
  };
  let whole: Node | undefined;
  walkTree(program, ({ node }) => {
    if (node.type === "ExportDefaultDeclaration") define("default", () => evaluate(node.declaration, module));
    if (node.type === "AssignmentExpression" && dottedName(node.left) === "module.exports") whole = node.right;
    if (node.type === "FunctionDeclaration" && node.id) define(node.id.name, () => evaluate(node, module));
    if (node.type === "VariableDeclarator" && node.id.type === "Identifier")
      define(node.id.name, () => evaluate(node.init, module));
    if (node.type === "VariableDeclarator" && node.id.type === "ObjectPattern") {
      for (const one of node.id.properties) {
        if (one.type === "Property")
          define(dottedName(one.value) ?? "", () => member(evaluate(node.init, module), keyName(one.key)));
      }
    }
    if (node.type !== "ImportDeclaration") return;
    for (const one of node.specifiers) {
      const name = one.type === "ImportSpecifier" ? keyName(one.imported) : undefined;
      define(one.local.name, () => {
        const loaded = module.load(node.source.value);
        return name ? member(loaded, name) : (member(loaded, "default") ?? loaded);
      });
    }
  });
  return () => (whole ? evaluate(whole, module) : new Map([...variables].map(([name, get]) => [name, get()])));
}
