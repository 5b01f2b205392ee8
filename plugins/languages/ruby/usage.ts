// How Ruby uses names. A constant is sought through the modules around it, and a name that is no local calls a method.
import type { Declaration, FunctionTerm, Shape, Term, UseKind } from "orchestration-kit";
import {
  firstOf,
  memberOf,
  resultOf,
  type Surroundings,
  type TreeNode,
  type TreeReader,
  UNKNOWN,
  type UsageRule,
  type UsageTable,
  wholeName,
} from "orchestration-kit/kits";
import { ASSOCIATION, calledName, camelized, declaredBy, literalOf, optionOf, singular } from "./calls.ts";
import { routesIn } from "./routes.ts";

const MIXIN = /^(?:include|extend|prepend)$/;
/** Active Record's queries and Ruby's copies, whose results have the members of their receiver. */
const KEEPS_TYPE =
  /^(?:find(?:_by|_or_\w+)?!?|create!?|first|last|take|where|not|order|includes|joins|all|reload|dup|clone|instance)$/;
const YIELDS_ITEM = /^(?:each|find_each|map|flat_map|filter_map|select|reject|tap)$/;

/** For each class or module: its whole name, and the constants that it inherits from, as they are written. */
const homes = new WeakMap<Shape, { name: string; ancestors: string[] }>();

const dotted = (written: string): string => written.replace(/\s/g, "").replaceAll("::", ".");
const isConstant = ({ text }: TreeNode): boolean => /^(?:::)?\p{Lu}[\w:]*$/u.test(text);
const method = (returns: Term): FunctionTerm => ({ is: "function", parameters: [], returns });

/** The whole names that a constant may have, in the order in which Ruby tries them. */
function candidatesFor(written: string, within: Shape | undefined): string[] {
  const path = dotted(written);
  if (path.startsWith(".")) return [path.slice(1)];
  const around: string[] = [];
  for (let shape = within; shape; shape = shape.outer) around.push(homes.get(shape)?.name ?? "");
  const ancestors = (within && homes.get(within)?.ancestors) ?? [];
  return [...around, ...ancestors, ""].map((prefix) => wholeName(prefix, path));
}

const constant: UsageRule = (node, place, reader, { kind = "read" }) => {
  const last = node.one("name") ?? node;
  if (!isConstant(node)) return reader.member(reader.read(node.one("scope"), place), last, { kind });
  const use = { name: reader.take(last), line: last.line, kind };
  return reader.seek(candidatesFor(node.text, place.within), use);
};

function declareConstant(path: TreeNode, value: Term, place: Surroundings, reader: TreeReader): Declaration {
  const last = path.one("name") ?? path;
  const outer = path.text.startsWith("::") ? "" : place.within && homes.get(place.within)?.name;
  const namespace = wholeName(outer, ...dotted(path.one("scope")?.text ?? "").split("."));
  const declaration = { name: reader.take(last), line: last.line, value, namespace };
  reader.read(path.one("scope"), place);
  reader.take(path);
  place.within?.members.push(declaration);
  return reader.builder.top.add(declaration);
}

function declareType(path: TreeNode, body: TreeNode | undefined, place: Surroundings, reader: TreeReader): Shape {
  const shape = reader.builder.shape((path.one("name") ?? path).text);
  const declaration = declareConstant(path, shape, place, reader);
  const base = path.parent?.one("superclass/0");
  shape.outer = place.within;
  if (base) shape.bases.push(reader.read(base, place, { kind: "type" }));
  const ancestors = base && isConstant(base) ? candidatesFor(base.text, place.within) : [];
  homes.set(shape, { name: wholeName(declaration.namespace, shape.name), ancestors });
  // Many files open a module only to put a class in it. None of them is the module's own.
  const parts = body?.all("*") ?? [];
  if (!base && parts.length > 0 && parts.every(({ type }) => type === "class" || type === "module")) {
    const isHome = camelized(reader.path.replace(/^.*\/|\.rb$/g, "")) === shape.name;
    if (!isHome) declaration.namespace = undefined;
  }
  reader.read(body, reader.inside(place, { owner: shape, within: shape }));
  return shape;
}

const type: UsageRule = (node, place, reader) => {
  const path = node.one("name");
  return path && declareType(path, node.one("body"), place, reader);
};

function declareLocals(list: TreeNode | undefined, first: Term, place: Surroundings, reader: TreeReader): void {
  for (const [at, parameter] of (list?.all("*") ?? []).entries()) {
    const names = parameter.type === "identifier" ? [parameter] : parameter.all("name|:identifier");
    for (const name of names)
      place.scope.add({ name: reader.take(name), line: name.line, value: at === 0 ? first : UNKNOWN });
  }
}

const definition: UsageRule = (node, place, reader) => {
  const name = node.one("name");
  if (!name) return undefined;
  const value = method(UNKNOWN);
  const declaration = { name: reader.take(name), line: name.line, value };
  if (place.within) place.within.members.push(declaration);
  else reader.builder.top.add(declaration);
  const inside = reader.inside(place);
  declareLocals(node.one("parameters"), UNKNOWN, inside, reader);
  reader.readChildren(node, inside);
  const body = node.one("body");
  value.returns = reader.read(body?.type === "body_statement" ? body.one("-1") : body, inside);
  return value;
};

/** The variables of a file stand in a scope of their own, so the top one holds only methods and constants. */
const isLocal = (name: string, place: Surroundings): boolean => place.scope.holderOf(name)?.isShared === false;

function send(receiver: Term | undefined, name: TreeNode, kind: UseKind, place: Surroundings, reader: TreeReader) {
  const of = receiver ?? place.within;
  if (!of) return resultOf(reader.name(name, place, { kind }));
  if (name.text === "new") {
    reader.take(name);
    return of;
  }
  // `a.b = 1` calls `b=`, which an attribute declares under the name `b`.
  const setter = `${name.text}=`;
  if (kind === "write") reader.builder.use({ name: setter, line: name.line, kind, term: memberOf(of, setter) });
  const result = resultOf(reader.member(of, name, { kind }));
  return KEEPS_TYPE.test(name.text) ? firstOf(result, of) : result;
}

const assignment: UsageRule = (node, place, reader) => {
  const left = node.one("left");
  const right = node.one("right");
  if (!left) return undefined;
  if (isConstant(left) && /^(?:Struct|Class|Data|Module)$/.test(right?.one("receiver")?.text ?? ""))
    return declareType(left, right?.one("block"), place, reader);
  const given = reader.read(right, place);
  const isList = left.type === "left_assignment_list";
  const value = isList ? UNKNOWN : given;
  for (const target of isList ? left.all("*") : [left]) {
    const { text: name, line } = target;
    if (isConstant(target)) declareConstant(target, value, place, reader);
    else if (target.type === "instance_variable") place.within?.members.push({ name, line, value, isImplied: true });
    else if (target.type !== "identifier") reader.read(target, place, { kind: "write" });
    else if (isLocal(reader.take(target), place)) place.scope.widen(name, value);
    else place.scope.add({ name, line, value });
  }
  return given;
};

/** The model that an association holds. A list of them is taken to have its members, as it has its scopes. */
function modelOf(call: TreeNode, name: string, owner: Shape, reader: TreeReader): Term {
  if (optionOf(call, "polymorphic")) return UNKNOWN;
  const noun = literalOf(optionOf(call, "source")) ?? name;
  const written = literalOf(optionOf(call, "class_name")) ?? camelized(singular(noun));
  return reader.seek(candidatesFor(written, owner));
}

/** What a call in a class's body does to the class: it mixes a module in, declares members, or names methods. */
function readMacro(call: TreeNode, owner: Shape, place: Surroundings, reader: TreeReader): void {
  const macro = calledName(call);
  for (const mixin of MIXIN.test(macro) ? call.all("arguments/*").filter(isConstant) : []) {
    owner.bases.unshift(reader.read(mixin, place, { kind: "type" }));
    homes.get(owner)?.ancestors.push(dotted(mixin.text.replace(/^::/, "")));
  }
  const declared = declaredBy(call);
  for (const { name, node } of declared) {
    const held = macro === "scope" ? owner : memberOf(owner, `@${name}`);
    const returns = ASSOCIATION.test(macro) ? modelOf(call, name, owner, reader) : held;
    owner.members.push({ name, line: node.line, value: method(returns) });
  }
  for (const node of [...call.all("arguments/*"), ...call.all("arguments/:pair/value")]) {
    if (node.type !== "simple_symbol" || declared.some((one) => one.node === node)) continue;
    const name = node.text.slice(1);
    reader.builder.use({ name, line: node.line, kind: "read", term: memberOf(owner, name), isWeak: true });
  }
}

/** In a spec, `described_class` is the constant that the group around it describes. */
function describedClass(node: TreeNode, place: Surroundings, reader: TreeReader): Term {
  for (let group = node.parent; group; group = group.parent) {
    const subject = calledName(group) === "describe" ? group.one("arguments/0") : undefined;
    if (subject && isConstant(subject)) return reader.read(subject, place);
  }
  return UNKNOWN;
}

export const usage: UsageTable = {
  rules: {
    constant,
    scope_resolution: constant,
    class: type,
    module: type,
    method: definition,
    singleton_method: definition,
    assignment,
    operator_assignment: assignment,
    self: { is: "self" },
    parenthesized_statements: { is: "same", as: "-1" },
    instance_variable: (node, { within }) => within && memberOf(within, node.text),
    identifier(node, place, reader) {
      if (isLocal(node.text, place)) return reader.name(node, place, {});
      if (node.text === "described_class") return describedClass(node, place, reader);
      return send(undefined, node, "call", place, reader);
    },
    call(node, place, reader, { kind }) {
      const name = node.one("method");
      const receiver = node.one("receiver");
      const of = receiver && reader.read(receiver, place, name?.text === "new" ? { kind: "call" } : {});
      if (place.owner && !receiver) readMacro(node, place.owner, place, reader);
      const result = name && send(of, name, kind === "write" ? kind : "call", place, reader);
      const item = of && YIELDS_ITEM.test(name?.text ?? "") ? of : UNKNOWN;
      for (const symbol of node.all("arguments/:block_argument/:simple_symbol"))
        reader.builder.member(item, symbol.text.slice(1), symbol.line, "call");
      const block = node.one("block");
      // A concern declares its members in `included do`.
      const inside = block && reader.inside(place, { owner: place.owner });
      if (inside) {
        declareLocals(block.one("parameters"), item, inside, reader);
        reader.read(block, inside);
      }
      return result;
    },
    lambda(node, place, reader) {
      const inside = reader.inside(place);
      declareLocals(node.one("parameters"), UNKNOWN, inside, reader);
      reader.readChildren(node, inside);
      return undefined;
    },
    exception_variable(node, place, reader) {
      declareLocals(node, reader.read(node.parent?.one("exceptions/0"), place), place, reader);
      return undefined;
    },
    pair(node, place, reader) {
      // `f(user:)` passes what `user` means.
      const key = node.one("value") ? undefined : node.one("key");
      return key && !isLocal(key.text, place) ? send(undefined, key, "call", place, reader) : undefined;
    },
    alias(node, { within }, reader) {
      const name = node.one("name");
      if (name) within?.members.push({ name: reader.take(name), line: name.line, value: method(UNKNOWN) });
      return undefined;
    },
    program(node, place, reader) {
      for (const { handler, line } of routesIn(node, reader.path)) {
        const [controller, action] = handler?.split("#") ?? [];
        if (controller && action)
          reader.builder.member(reader.seek([`${camelized(controller)}Controller`]), action, line, "call");
      }
      reader.readChildren(node, reader.inside(place));
      return undefined;
    },
  },
  finish(read) {
    read.seesNeighbours = true;
  },
};
