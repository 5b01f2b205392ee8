// How Go uses names.
import { posix } from "node:path";
import type { Term } from "orchestration-kit";
import {
  memberOf,
  type Surroundings,
  type TreeNode,
  type TreeReader,
  UNKNOWN,
  type UsageRule,
  type UsageTable,
} from "orchestration-kit/kits";

const scope: UsageRule = { is: "scope" };
const variable: UsageRule = { is: "variable", name: "name", type: "type", value: "value/*" };
const slice: UsageRule = { is: "library", name: "container", argument: "element|value" };
const signature = {
  is: "function",
  name: "name",
  parameters: "parameters/*",
  returns: "result/:parameter_declaration/type|result",
} as const;

/** A loop or an index takes the member `item`. */
const LIBRARY = `package builtin
  type container[T any] struct { item T }
  func new[T any](kind T) T
  func make[T any](kind T) T
  func append[T any](slice T) T
`;

export const usage: UsageTable = {
  hasParts: true,
  library: { path: "builtin.go", text: LIBRARY },
  rules: {
    identifier: { is: "name" },
    package_identifier: { is: "name" },
    type_identifier: { is: "name", isType: true },
    selector_expression: { is: "member", of: "operand", name: "field" },
    qualified_type: { is: "member", of: "package", name: "name", isType: true },
    call_expression: { is: "call", of: "function", arguments: "arguments/*" },
    generic_type: { is: "generic", of: "type", arguments: "type_arguments/*" },
    index_expression: { is: "item", of: "operand" },
    assignment_statement: { is: "assignment", to: "left/*" },
    inc_statement: { is: "assignment", to: "0" },
    dec_statement: { is: "assignment", to: "0" },

    pointer_type: { is: "same", as: "0" },
    type_elem: { is: "same", as: "0" },
    parenthesized_expression: { is: "same", as: "0" },
    unary_expression: { is: "same", as: "operand" },
    slice_expression: { is: "same", as: "operand" },
    type_assertion_expression: { is: "same", as: "type" },
    slice_type: slice,
    array_type: slice,
    implicit_length_array_type: slice,
    map_type: slice,

    function_declaration: signature,
    method_declaration: method,
    method_elem: method,
    func_literal: signature,
    function_type: signature,
    type_alias: { is: "variable", name: "name", type: "type" },
    type_parameter_declaration: { is: "type parameter", name: "name", bounds: "type/*" },
    parameter_declaration: variable,
    variadic_parameter_declaration: { is: "variable", name: "name" },
    var_spec: variable,
    const_spec: variable,
    short_var_declaration: { is: "variable", name: "left/*", value: "right/*" },
    receive_statement: { is: "variable", name: "left/*" },
    type_switch_statement: { is: "variable", name: "alias/*", isScoped: true },

    block: scope,
    if_statement: scope,
    for_statement: scope,
    expression_switch_statement: scope,
    expression_case: scope,
    type_case: scope,
    communication_case: scope,
    package_clause: { is: "skip" },

    type_spec(node, place, reader) {
      const isWhole = node.one("type/:struct|type/:interface") !== undefined;
      return reader.apply({ is: "type", name: "name", bases: [isWhole ? "type/:type_elem" : "type"] }, node, place);
    },
    range_clause(node, place, reader) {
      const key = node.one("left/0");
      const name = key?.type === "identifier" ? reader.take(key) : undefined;
      reader.apply({ is: "variable", name: "left/1", value: "right", isLoop: true }, node, place);
      if (name) place.scope.add({ name, line: node.line, value: UNKNOWN });
      return undefined;
    },
    struct_type: unnamed,
    interface_type: unnamed,
    field_declaration(node, place, reader) {
      if (node.one("name")) return reader.apply(variable, node, place);
      // An embedded type gives its members, and is a field under its own name.
      const value = reader.read(node.one("type"), place);
      place.owner?.bases.push(value);
      if (value.is === "name" || value.is === "member")
        place.owner?.members.push({ name: value.name, line: node.line, value });
      return undefined;
    },
    composite_literal(node, place, reader) {
      const type = reader.read(node.one("type"), place, { kind: "call" });
      readElements(node.one("body"), type, place, reader);
      return type;
    },
    import_spec(node, place, reader) {
      const value: Term = { is: "module", specifier: node.one("path")?.text.slice(1, -1) ?? "" };
      const given = node.one("name");
      const name = given ? reader.take(given) : usualName(value.specifier);
      if (name === ".") reader.opens.push(value);
      else if (name !== "_") reader.declare(place, { name, line: node.line, value, isAlias: true });
      return undefined;
    },
  },
  finish(read, root, path) {
    const namespace = `${posix.dirname(path)}.${root.one(":package_clause/0")?.text}`;
    for (const declaration of read.declarations) declaration.namespace = namespace;
    const exports = read.declarations.filter(({ isAlias }) => !isAlias);
    Object.assign(read, { exports, namespaces: [namespace], seesNeighbours: true, hasImplicitInterfaces: true });
  },
};

function method(node: TreeNode, place: Surroundings, reader: TreeReader): Term | undefined {
  const term = reader.apply({ ...signature, receiver: "receiver/0/type" }, node, place);
  if (term?.is === "function")
    term.spelled = [...typesIn(node.one("parameters")), "->", ...typesIn(node.one("result"))];
  return term;
}

/** One for each parameter or result, without packages. A function's type holds names, which may differ, so it is cut short. */
function typesIn(list: TreeNode | undefined): string[] {
  const plain = (type = "") => type.replace(/\w+\.(?=\w)|\s|(?<=func)\([\s\S]*/g, "").replaceAll("interface{}", "any");
  if (list?.type !== "parameter_list") return list ? [plain(list.text)] : [];
  return list.all("*").flatMap((one) => new Array(one.all("name").length || 1).fill(plain(one.one("type")?.text)));
}

/** The members of a struct or an interface that has no name belong to no type around it. */
function unnamed(node: TreeNode, place: Surroundings, reader: TreeReader): Term | undefined {
  return node.parent?.type === "type_spec" ? undefined : reader.apply({ is: "type" }, node, place);
}

/** What a package is called by custom: `gopkg.in/yaml.v3` is `yaml`, and `github.com/a/go-b/v2` is `b`. */
const usualName = (specifier: string) =>
  posix.basename(specifier.replace(/[/.]v(?:[2-9]|[1-9]\d)$/, "")).replace(/^go-|[-.]go$|\.v\d$/g, "");

/** A key is a field, except in a map or an array. An element may leave out its type. */
function readElements(body: TreeNode | undefined, type: Term, place: Surroundings, reader: TreeReader): void {
  const isContainer = type.is === "generic" && type.of.is === "name" && type.of.name === "container";
  for (const element of body?.all("*") ?? []) {
    const key = element.one("key/:identifier");
    if (key && !isContainer) reader.member(type, key, { kind: "write" });
    const itemType = isContainer ? (type.arguments[0] ?? UNKNOWN) : memberOf(type, "item");
    readElements(element.one("value/:literal_value|:literal_value"), itemType, place, reader);
  }
}
