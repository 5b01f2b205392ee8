// How PHP uses names. The namespace and the `use` lines above a name say which whole name it is.
import { remembered, type Term } from "orchestration-kit";
import {
  either,
  firstOf,
  type Surroundings,
  type TreeNode,
  type TreeReader,
  UNKNOWN,
  type UsageRule,
  type UsageTable,
  wholeName,
} from "orchestration-kit/kits";
import { stringOf } from "./literals.ts";

/** What is in force at the point that a reader has reached. */
const contexts = new WeakMap<TreeReader, { namespace: string; aliases: Map<string, string> }>();
const contextOf = (reader: TreeReader) => remembered(contexts, reader, () => ({ namespace: "", aliases: new Map() }));
const dotted = (written = ""): string => written.replaceAll("\\", ".");

function relative(word: string, { within }: Surroundings): Term | undefined {
  if (word === "parent") return within?.bases[0] ?? UNKNOWN;
  return /^(?:self|static|\$this)$/.test(word) ? (within ?? UNKNOWN) : undefined;
}

const reference: UsageRule = (node, place, reader, { kind = "type" }) => {
  const own = relative(node.text, place);
  if (own) return own;
  for (const child of node.children) reader.take(child);
  const { namespace, aliases } = contextOf(reader);
  const [first = "", ...rest] = dotted(node.text).split(".");
  const start = first === "namespace" ? namespace : first && (aliases.get(first) ?? wholeName(namespace, first));
  // A function or a constant that its namespace lacks is the global one.
  const mayBeGlobal =
    rest.length === 0 && !aliases.has(first) && (node.field === "function" || /^[A-Z\d_]+$/.test(first));
  const use = { name: rest.at(-1) ?? first, line: node.line, kind };
  return reader.seek([wholeName(start, ...rest), ...(mayBeGlobal ? [first] : [])], use);
};

function declareProperty(variable: TreeNode | undefined, value: Term, { within }: Surroundings, reader: TreeReader) {
  if (variable)
    within?.members.push({ name: reader.take(variable).slice(1), line: variable.line, value, isField: true });
}

function declareLocal(variable: TreeNode, value: Term, place: Surroundings, reader: TreeReader): void {
  if (place.scope.names.has(reader.take(variable))) place.scope.widen(variable.text, value);
  else place.scope.add({ name: variable.text, line: variable.line, value });
}

const parameter: UsageRule = (node, place, reader) => {
  const value = reader.read(node.one("type"), place);
  const name = node.one("name");
  if (name) declareLocal(name, value, place, reader);
  if (node.one("visibility|readonly")) declareProperty(name, value, place, reader);
  return value;
};

const type: UsageRule = {
  is: "type",
  name: "name",
  bases: [":base_clause/*", "body/:use_declaration/*", ":class_interface_clause/*"],
};
const callable: UsageRule = { is: "function", name: "name", parameters: "parameters/*", returns: "return_type" };
const property: UsageRule = { is: "member", of: "object", name: "name", isField: true };
const call: UsageRule = { is: "call", of: "object|scope", name: "name", arguments: "arguments/*" };

export const usage: UsageTable = {
  hasFieldsApart: true,
  rules: {
    name: reference,
    qualified_name: reference,
    relative_name: reference,
    relative_scope: reference,
    named_type: { is: "same", as: "0" },
    optional_type: { is: "same", as: "0" },
    parenthesized_expression: { is: "same", as: "0" },
    member_access_expression: property,
    nullsafe_member_access_expression: property,
    member_call_expression: call,
    nullsafe_member_call_expression: call,
    scoped_call_expression: call,
    function_call_expression: { is: "call", of: "function", arguments: "arguments/*" },
    augmented_assignment_expression: { is: "assignment", to: "left" },

    class_declaration: type,
    interface_declaration: type,
    trait_declaration: type,
    enum_declaration: type,
    anonymous_class: type,
    function_definition: callable,
    method_declaration: callable,
    anonymous_function: callable,
    arrow_function: callable,
    simple_parameter: parameter,
    variadic_parameter: parameter,
    property_promotion_parameter: parameter,
    catch_clause: parameter,

    type_list: { is: "same", as: "0" },
    union_type: (node, place, reader) => either(...node.all(":named_type").map((one) => reader.read(one, place))),
    object_creation_expression: (node, place, reader) => reader.read(node.one("0"), place, { kind: "call" }),
    variable_name(node, place, reader) {
      for (const child of node.children) reader.take(child);
      const declarations = place.scope.holderOf(node.text)?.names.get(node.text);
      return relative(node.text, place) ?? (declarations && { is: "name", name: node.text, declarations });
    },
    argument(node, place, reader) {
      for (const label of node.all("name")) reader.take(label);
      return reader.read(node.one("-1"), place);
    },
    class_constant_access_expression(node, place, reader) {
      const of = reader.read(node.one("0"), place);
      const name = node.one("-1");
      if (name?.text !== "class") return reader.member(of, name, {});
      reader.take(name);
      return of;
    },
    scoped_property_access_expression(node, place, reader, { kind }) {
      return reader.member(reader.read(node.one("scope"), place), node.one("name/0"), { kind, arity: -1 });
    },
    array_creation_expression(node, place, reader) {
      // `[Users::class, 'show']` and `[$this, 'show']` are callables.
      const [owner, second, third] = node.all("*/0");
      const name = stringOf(second);
      if (name && second && !third && /::class$|^\$this$/.test(owner?.text ?? ""))
        reader.builder.member(reader.read(owner, place), name, second.line, "call");
      return undefined;
    },
    assignment_expression(node, place, reader) {
      const value = reader.read(node.one("right"), place);
      const left = node.one("left");
      if (left?.type === "variable_name") declareLocal(left, value, place, reader);
      else reader.read(left, place, { kind: "write" });
      // A property without a type holds what is assigned to it.
      const name = left?.one("object")?.text === "$this" ? left.one("name")?.text : undefined;
      const field = name && place.within?.members.find((member) => member.isField && member.name === name);
      if (field && field.value === UNKNOWN) field.value = value;
      return value;
    },
    property_declaration(node, place, reader) {
      const value = reader.read(node.one("type"), place);
      for (const name of node.all(":property_element/name")) declareProperty(name, value, place, reader);
      return undefined;
    },
    const_element(node, place, reader) {
      const name = node.one("0");
      return name && reader.define(name, UNKNOWN, place).value;
    },
    enum_case(node, place, reader) {
      const name = node.one("name");
      return name && reader.define(name, firstOf(place.owner ?? UNKNOWN), place).value;
    },
    namespace_definition(node, _, reader) {
      const name = node.one("name");
      contexts.set(reader, { namespace: dotted(name && reader.take(name)), aliases: new Map() });
      return undefined;
    },
    namespace_use_declaration(node, _, reader) {
      const prefix = dotted(node.one(":namespace_name")?.text);
      for (const clause of node.find("namespace_use_clause")) {
        const names = wholeName(prefix, dotted(clause.one("0")?.text))
          .split(".")
          .filter(Boolean);
        const name = names.at(-1) ?? "";
        const as = clause.one("alias")?.text;
        contextOf(reader).aliases.set(as ?? name, names.join("."));
        reader.seek([names.join(".")], { name, line: clause.line, kind: "import", as });
        reader.imports.push({ specifier: names.join("\\"), names: [name] });
      }
      for (const child of node.children) reader.take(child);
      return undefined;
    },
  },
  finish(read, root) {
    const namespaces = root.all(":namespace_definition");
    read.declarations = read.declarations.filter(({ name }) => !name.startsWith("$"));
    for (const declaration of read.declarations)
      declaration.namespace = dotted(namespaces.findLast(({ line }) => line <= declaration.line)?.one("name")?.text);
    read.seesNeighbours = true;
  },
};
