// How Java uses names.
import type { Term } from "orchestration-kit";
import { memberOf, type UsageRule, type UsageTable } from "orchestration-kit/kits";
import { addAccessorMembers, usesLombok } from "./lombok.ts";

const scope: UsageRule = { is: "scope" };
const parameter: UsageRule = { is: "variable", name: "name", type: "type" };
const variables: UsageRule = { is: "variable", name: "declarator/name", type: "type", value: "declarator/value" };
const method: UsageRule = { is: "function", name: "name", parameters: "parameters/*", returns: "type" };
const initializer: UsageRule = { is: "function", name: "name", parameters: "parameters/*" };
const type: UsageRule = {
  is: "type",
  name: "name",
  bases: ["superclass/0", "interfaces/0/*", ":extends_interfaces/0/*"],
};
const withAccessors: UsageRule = (node, place, reader) => {
  const shape = reader.apply(type, node, place);
  if (shape?.is === "shape" && usesLombok(node)) addAccessorMembers(node, shape);
  return shape;
};
const annotation: UsageRule = (node, place, reader) =>
  reader.read(node.one("name"), place, { kind: "type", isType: true });

/** The resolver knows `java.util.List` as `util$List`. A loop or an index takes the member `item`. */
const LIBRARY = `
  class Iterable<T> { T item; util$Iterator<T> iterator() {} }
  class util$Iterator<T> { T next() {} }
  class util$Optional<T> { T get() {} T orElse(T other) {} T orElseThrow() {} }
  class util$Map<K, V> { V get(K key) {} V remove(K key) {} Iterable<V> values() {} Iterable<K> keySet() {} }
  class util$HashMap<K, V> extends util$Map<K, V> {}
  class util$List<T> extends Iterable<T> { T get(int at) {} T remove(int at) {} T getFirst() {} T getLast() {} }
  class util$ArrayList<T> extends util$List<T> {}
  class util$Set<T> extends Iterable<T> {}
  class util$Collection<T> extends Iterable<T> {}
`;

export const usage: UsageTable = {
  impliesSelf: true,
  hasFieldsApart: true,
  overloads: { variadic: ["spread_parameter"] },
  library: { path: "Library.java", text: LIBRARY },
  rules: {
    identifier: { is: "name" },
    type_identifier: { is: "name", isType: true },
    this: { is: "self" },
    super: { is: "super" },
    field_access: { is: "member", of: "object", name: "field", isField: true },
    scoped_identifier: { is: "member", of: "scope", name: "name", isPath: true },
    scoped_type_identifier: { is: "member", of: "0", name: "-1", isType: true },
    method_invocation: { is: "call", of: "object", name: "name", arguments: "arguments/*" },
    generic_type: { is: "generic", of: "0", arguments: ":type_arguments/*" },
    array_type: { is: "library", name: "Iterable", argument: "element" },
    array_access: { is: "item", of: "array" },
    assignment_expression: { is: "assignment", to: "left" },
    update_expression: { is: "assignment", to: "0" },
    parenthesized_expression: { is: "same", as: "0" },
    cast_expression: { is: "same", as: "type" },
    ternary_expression: { is: "same", as: "consequence" },
    annotated_type: { is: "same", as: "-1" },
    wildcard: { is: "same", as: "-1" },
    annotation,
    marker_annotation: annotation,

    class_declaration: withAccessors,
    interface_declaration: type,
    enum_declaration: withAccessors,
    record_declaration: type,
    annotation_type_declaration: type,
    type_parameter: { is: "type parameter", name: ":type_identifier", bounds: ":type_bound/*" },
    method_declaration: method,
    annotation_type_element_declaration: method,
    constructor_declaration: initializer,
    compact_constructor_declaration: initializer,
    lambda_expression: { is: "function", parameters: "parameters/*|parameters", returns: "body" },
    field_declaration: variables,
    constant_declaration: variables,
    local_variable_declaration: variables,
    instanceof_expression: { is: "variable", name: "name", type: "right" },
    type_pattern: { is: "variable", name: ":identifier", type: "0" },
    record_pattern_component: { is: "variable", name: ":identifier", type: "0" },
    spread_parameter: { is: "variable", name: ":variable_declarator/name" },
    catch_formal_parameter: { is: "variable", name: "name", type: ":catch_type/0" },
    resource: { is: "variable", name: "name", type: "type", value: "value" },
    enhanced_for_statement: {
      is: "variable",
      name: "name",
      type: "type",
      value: "value",
      isLoop: true,
      isScoped: true,
    },

    block: scope,
    for_statement: scope,
    catch_clause: scope,
    switch_rule: scope,
    try_with_resources_statement: scope,
    package_declaration: { is: "skip" },
    break_statement: { is: "skip" },
    continue_statement: { is: "skip" },

    formal_parameter(node, place, reader) {
      const value = reader.apply(parameter, node, place);
      const component = place.owner?.members.at(-1);
      // A record's component is both a field and a method.
      if (component) component.isField = false;
      return value;
    },
    switch_label(node, place, reader) {
      const subject = node.parent?.parent?.parent?.one("condition");
      for (const label of node.all(":identifier")) {
        // An enum's constant needs no import here. A name in capitals may as well be any other constant.
        if (!/\p{Ll}/u.test(label.text)) reader.name(label, place, {});
        reader.member(reader.read(subject, place), label, { arity: -1 });
      }
      return undefined;
    },
    method_reference(node, place, reader) {
      const isCreation = node.one(":new") !== undefined;
      const of = reader.read(node.one("0"), place, isCreation ? { kind: "call", isType: true } : {});
      return isCreation ? undefined : reader.member(of, node.one("-1"), {});
    },
    object_creation_expression(node, place, reader) {
      const created = reader.read(node.one("type"), place, { kind: "call" });
      const body = node.one(":class_body");
      const shape = body && reader.apply({ is: "type" }, body, place);
      if (shape?.is === "shape") shape.bases.push(created);
      return created;
    },
    enum_constant(node, place, reader) {
      const [name, body, { owner }] = [node.one("name"), node.one("body"), place];
      if (!name || !owner) return undefined;
      owner.members.push({ name: reader.take(name), line: name.line, value: { is: "first", of: [owner] } });
      const shape = body && reader.apply({ is: "type" }, body, place);
      if (shape?.is === "shape") Object.assign(shape, { name: name.text, bases: [owner] });
      return undefined;
    },
    import_declaration(node, place, reader) {
      const path = node.one("0");
      const [first = "", ...rest] = path ? reader.take(path).split(/\s*\.\s*/) : [];
      const isWildcard = node.one(":asterisk") !== undefined;
      let value: Term = { is: "name", name: first };
      for (const name of rest) {
        value = memberOf(value, name);
        const isUse = /^\p{Lu}/u.test(name) || (name === rest.at(-1) && !isWildcard);
        if (isUse) reader.builder.use({ name, line: node.line, kind: "import", term: value });
      }
      const specifier = [first, ...rest].join(".");
      reader.imports.push(isWildcard ? { specifier: `${specifier}.*` } : { specifier, names: [value.name] });
      if (isWildcard) reader.opens.push(value);
      else reader.declare(place, { name: value.name, line: node.line, value, isAlias: true });
      return undefined;
    },
  },
  finish(read, root) {
    const namespace = root.one(":package_declaration/-1")?.text ?? "";
    for (const declaration of read.declarations) declaration.namespace = namespace;
    const wildcards = root.all(":import_declaration").filter((node) => node.one(":asterisk"));
    read.namespaces = [namespace, ...wildcards.map((node) => node.one("0")?.text ?? "")];
    read.seesNeighbours = true;
  },
};
