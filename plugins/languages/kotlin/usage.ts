// How Kotlin uses names. Its grammar names few fields, so parts are found by their type and their order.
import type { Declaration, Shape, Term } from "orchestration-kit";
import {
  firstOf,
  memberOf,
  type Surroundings,
  type TreeNode,
  type TreeReader,
  UNKNOWN,
  type UsageRule,
  type UsageTable,
} from "orchestration-kit/kits";
import { ITEM, readLambda } from "./lambdas.ts";

const isType = ({ type }: TreeNode): boolean => /^(?:user|nullable|function|parenthesized)_type$/.test(type);
const after = (node: TreeNode, token: string) => node.children.find(({ previous }) => previous?.type === token);
/** The `String` of `fun String.shout()`. */
const receiverOf = (node: TreeNode) => node.one(":.")?.previous;
const bodyOf = (node: TreeNode) => node.one(":function_body/0|:getter/:function_body/0");

const scope: UsageRule = { is: "scope" };
const type: UsageRule = { is: "type", name: "name", bases: [":delegation_specifiers/*/-1"] };
const callable: UsageRule = { is: "function", name: "name", parameters: ":function_value_parameters/:parameter" };

/** Inside an extension, `this` and bare names mean its receiver first. */
function withReceiver(node: TreeNode, place: Surroundings, reader: TreeReader): Surroundings {
  const receiver = receiverOf(node);
  if (!receiver) return place;
  const within: Shape = { is: "shape", members: [], bases: [reader.read(receiver, place)], outer: place.within };
  return { ...place, within };
}

function markExtension(node: TreeNode, declaration: Declaration | undefined, place: Surroundings, reader: TreeReader) {
  const receiver = receiverOf(node);
  if (!receiver || !declaration) return;
  declaration.extends = reader.read(receiver, place);
  // The resolver looks for extensions among the members of shapes.
  if (!place.owner) reader.builder.shape().members.push(declaration);
}

function declareTyped(node: TreeNode, given: Term, place: Surroundings, reader: TreeReader): Declaration | undefined {
  const name = node.one(":identifier");
  const written = node.children.find(isType);
  return name && reader.define(name, written ? reader.read(written, place) : given, place);
}

const typed: UsageRule = (node, place, reader) => declareTyped(node, UNKNOWN, place, reader)?.value;

export const usage: UsageTable = {
  impliesSelf: true,
  library: {
    path: "Library.kt",
    text: `
      class List<T>(val ${ITEM}: T) {
        fun first(): T
        fun last(): T
        fun firstOrNull(): T
        fun get(): T
      }
      class MutableList<T> : List<T>
      class Set<T> : List<T>
      class Collection<T> : List<T>
      class Array<T> : List<T>
    `,
  },
  rules: {
    identifier: { is: "name" },
    this_expression: { is: "self" },
    super_expression: { is: "super" },
    navigation_expression: { is: "member", of: "0", name: "-1" },
    call_expression: { is: "call", of: "0", arguments: ":value_arguments/*" },
    infix_expression: { is: "call", of: "0", name: "1", arguments: "2" },
    index_expression: (node, place, reader) => memberOf(reader.read(node.one("0"), place), ITEM),
    assignment: { is: "assignment", to: "left" },
    nullable_type: { is: "same", as: "-1" },
    type_projection: { is: "same", as: "-1" },
    parenthesized_expression: { is: "same", as: "0" },
    unary_expression: { is: "same", as: "argument" },
    as_expression: { is: "same", as: "right" },
    explicit_delegation: { is: "same", as: "0" },
    constructor_invocation: (node, place, reader) => reader.read(node.one("0"), place, { kind: "call" }),

    class_declaration: type,
    object_declaration: type,
    object_literal: type,
    secondary_constructor: callable,
    anonymous_function: callable,
    type_parameter: { is: "type parameter", name: ":identifier", bounds: ":user_type" },
    parameter: typed,
    class_parameter: typed,
    variable_declaration: typed,
    block: scope,
    lambda_literal: readLambda,
    when_expression: scope,
    getter: scope,
    setter(node, place, reader) {
      const inside = reader.inside(place);
      for (const name of node.all(":identifier")) reader.define(name, UNKNOWN, inside);
      reader.readChildren(node, inside);
      return undefined;
    },
    package_header: { is: "skip" },

    user_type(node, place, reader, { kind = "type" }) {
      // After a test with `is`, such a value has the members of any type.
      if (node.text === "Any") return UNKNOWN;
      const [first, ...rest] = node.all(":identifier");
      let of = first ? reader.name(first, place, { kind, isType: true }) : UNKNOWN;
      for (const name of rest) of = reader.member(of, name, { kind });
      const given = node.all(":type_arguments/*").map((argument) => reader.read(argument, place));
      return given.length > 0 ? { is: "generic", of, arguments: given } : of;
    },
    value_argument(node, place, reader) {
      const label = node.one(":=")?.previous;
      if (label) reader.take(label);
      return reader.read(node.one("-1"), place);
    },
    function_declaration(node, place, reader) {
      const term = reader.apply(callable, node, withReceiver(node, place, reader));
      if (term?.is !== "function") return undefined;
      term.returns = reader.read(after(node, ":") ?? bodyOf(node), place);
      const declarations = place.owner?.members ?? place.block.names.get(node.one("name")?.text ?? "");
      markExtension(
        node,
        declarations?.findLast(({ value }) => value === term),
        place,
        reader,
      );
      return term;
    },
    property_declaration(node, place, reader) {
      const inside = withReceiver(node, reader.inside(place), reader);
      reader.read(node.one(":getter"), inside);
      const given = reader.read(after(node, "=") ?? bodyOf(node), inside);
      const variable = node.one(":variable_declaration");
      if (!variable) return undefined;
      markExtension(node, declareTyped(variable, given, place, reader), place, reader);
      reader.take(variable);
      return undefined;
    },
    for_statement(node, place, reader) {
      const inside = reader.inside(place);
      const variable = node.one(":variable_declaration");
      if (variable) {
        declareTyped(variable, memberOf(reader.read(after(node, "in"), place), ITEM), inside, reader);
        reader.take(variable);
      }
      reader.readChildren(node, inside);
      return undefined;
    },
    catch_block(node, place, reader) {
      const inside = reader.inside(place);
      declareTyped(node, UNKNOWN, inside, reader);
      reader.readChildren(node, inside);
      return undefined;
    },
    type_alias(node, place, reader) {
      const name = node.one("type");
      return name && reader.define(name, reader.read(after(node, "="), place), place).value;
    },
    enum_entry(node, place, reader) {
      const name = node.one(":identifier");
      if (name && place.owner) reader.define(name, firstOf(place.owner), place);
      const body = node.one(":class_body");
      const shape = body && reader.apply({ is: "type" }, body, place);
      if (shape?.is === "shape") Object.assign(shape, { name: name?.text, bases: place.owner ? [place.owner] : [] });
      return undefined;
    },
    import(node, place, reader) {
      const path = node.one("0");
      const [first = "", ...rest] = path ? reader.take(path).replaceAll("`", "").split(".") : [];
      const isWildcard = node.one(":*") !== undefined;
      const alias = node.one("1");
      const as = alias && reader.take(alias);
      let value: Term = { is: "name", name: first };
      for (const name of rest) value = memberOf(value, name);
      const specifier = [first, ...rest].join(".");
      reader.imports.push(isWildcard ? { specifier: `${specifier}.*` } : { specifier, names: [value.name] });
      if (isWildcard) reader.opens.push(value);
      else {
        reader.builder.use({ name: value.name, line: node.line, kind: "import", term: value, as });
        reader.declare(place, { name: as ?? value.name, line: node.line, value, isAlias: true });
      }
      return undefined;
    },
  },
  finish(read, root) {
    const namespace = root.one(":package_header/0")?.text.replaceAll("`", "") ?? "";
    for (const declaration of read.declarations) declaration.namespace = namespace;
    const wildcards = root.all(":import").filter((node) => node.one(":*"));
    read.namespaces = [namespace, ...wildcards.map((node) => node.one("0")?.text ?? "")];
    read.seesNeighbours = true;
  },
};
