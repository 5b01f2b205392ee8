// How Rust uses names.
import type { Shape, Term, Usage } from "orchestration-kit";
import {
  firstOf,
  memberOf,
  pathOf,
  type Surroundings,
  type TreeNode,
  type TreeReader,
  UNKNOWN,
  type UsageRule,
  type UsageTable,
} from "orchestration-kit/kits";
import { FILE, inlineModules, pathStart, readAttribute, readModule, readTokens, readUse } from "./paths.ts";

const scope: UsageRule = { is: "scope" };
const type: UsageRule = { is: "type", name: "name", bases: ["bounds/*"] };
const item: UsageRule = { is: "function", name: "name", parameters: "parameters/:parameter", returns: "return_type" };
const constant: UsageRule = { is: "variable", name: "name", type: "type" };
const binding: UsageRule = { is: "variable", name: "pattern", type: "type", value: "value" };
const generic: UsageRule = { is: "generic", of: "type", arguments: "type_arguments/*", wrappers: ["Box", "Rc", "Arc"] };

/** `?`, a loop or an index takes the member `item`. */
const LIBRARY = `
  trait Option<T> { const item: T; fn unwrap() -> T; fn expect() -> T; fn as_ref() -> Self; fn as_mut() -> Self; }
  trait Result<T>: Option<T> {}
  trait Vec<T> { const item: T; fn iter() -> Self; fn iter_mut() -> Self; fn into_iter() -> Self; fn pop() -> Option<T>; }
`;

export const usage: UsageTable = {
  binds: ["identifier", "shorthand_field_identifier"],
  selfType: "Self",
  hasParts: true,
  hasFieldsApart: true,
  library: { path: "prelude.rs", text: LIBRARY },
  rules: {
    identifier: { is: "name" },
    type_identifier: { is: "name", isType: true },
    field_expression: { is: "member", of: "value", name: "field", isField: true },
    scoped_identifier: { is: "member", of: "path", name: "name", isPath: true },
    scoped_type_identifier: { is: "member", of: "path", name: "name", isPath: true, isType: true },
    call_expression: { is: "call", of: "function", arguments: "arguments/*" },
    macro_invocation: { is: "call", of: "macro", arguments: ":token_tree" },
    generic_type: generic,
    generic_type_with_turbofish: generic,
    array_type: { is: "library", name: "Vec", argument: "element" },
    index_expression: { is: "item", of: "0" },
    try_expression: { is: "item", of: "0" },
    assignment_expression: { is: "assignment", to: "left" },
    compound_assignment_expr: { is: "assignment", to: "left" },

    generic_function: { is: "same", as: "function" },
    reference_type: { is: "same", as: "type" },
    pointer_type: { is: "same", as: "type" },
    dynamic_type: { is: "same", as: "trait" },
    abstract_type: { is: "same", as: "trait" },
    bounded_type: { is: "same", as: "0" },
    bracketed_type: { is: "same", as: "0" },
    qualified_type: { is: "same", as: "alias" },
    reference_expression: { is: "same", as: "value" },
    type_cast_expression: { is: "same", as: "type" },
    parenthesized_expression: { is: "same", as: "0" },
    unary_expression: { is: "same", as: "0" },
    await_expression: { is: "same", as: "0" },

    struct_item: type,
    union_item: type,
    enum_item: type,
    trait_item: type,
    impl_item: { is: "type", partOf: "type", bases: ["trait"] },
    enum_variant: { is: "type", name: "name" },
    type_item: { is: "type", name: "name", bases: ["type"] },
    associated_type: type,
    type_parameter: { is: "type parameter", name: "name", bounds: "bounds/*" },
    function_item: item,
    function_signature_item: item,
    macro_definition: { is: "function", name: "name", parameters: "parameters" },
    closure_expression: { is: "function", parameters: "parameters/*", returns: "return_type" },
    const_item: constant,
    static_item: constant,
    field_declaration: constant,
    parameter: binding,
    let_declaration: binding,
    let_condition: binding,
    for_expression: { is: "variable", name: "pattern", value: "value", isLoop: true, isScoped: true },
    match_arm: { is: "variable", name: "pattern/0", isScoped: true },

    block: scope,
    if_expression: scope,
    while_expression: scope,
    attribute_item: readAttribute,
    inner_attribute_item: { is: "skip" },
    visibility_modifier: { is: "skip" },
    lifetime: { is: "skip" },
    label: { is: "skip" },

    mod_item: readModule,
    use_declaration: readUse,
    extern_crate_declaration: readUse,
    token_tree: readTokens,
    token_repetition: readTokens,
    crate: pathStart,
    super: pathStart,
    self: (node, place, reader) =>
      node.field === "path" ? pathStart(node, place, reader) : reader.apply({ is: "self" }, node, place),
    struct_expression(node, place, reader) {
      const created = reader.read(node.one("name"), place, { kind: "call" });
      for (const field of node.all("body/:field_initializer/field"))
        reader.member(created, field, { kind: "write", arity: -1 });
      for (const { text, line } of node.all("body/:shorthand_field_initializer/:identifier"))
        reader.builder.member(created, text, line, "write").arity = -1;
      return created;
    },
    ordered_field_declaration_list(node, place, reader) {
      for (const [at, field] of node.all("type").entries())
        place.owner?.members.push({ name: String(at), line: 0, value: reader.read(field, place), isField: true });
      return undefined;
    },
    source_file(node, place, reader) {
      const value: Shape = { is: "shape", members: [], bases: [] };
      reader.declare(place, { name: FILE, line: 0, value });
      reader.readChildren(node, place);
      value.members = [...place.block.names.values()].flat();
      return undefined;
    },
  },
  partOfPattern,
  finish(read, root) {
    const inline = new Set(inlineModules(root).map((node) => node.one("name")?.text));
    const items = read.declarations.filter(({ name }) => name !== FILE);
    for (const { name, value } of items) if (inline.has(name) && value.is === "shape") items.push(...value.members);
    // The linker follows a re-export by itself, unless that gives another name.
    read.exports = items.filter(
      ({ name, value, isAlias }) => !isAlias || (value.is === "member" && value.name !== name),
    );
  },
};

/** `tool` in `Step::Draw(tool)` has the type of that variant's field. */
function partOfPattern(part: TreeNode, matched: Term, place: Surroundings, reader: TreeReader): Term {
  const outer = part.parent;
  if (outer?.type === "match_pattern") return reader.read(outer.parent?.parent?.parent?.one("value"), place);
  if (!outer?.type.endsWith("_pattern")) return matched;
  if (/^(?:ref|mut|reference|or)_pattern$/.test(outer.type)) return partOfPattern(outer, matched, place, reader);
  if (outer.type === "field_pattern") {
    const field = outer.one("name");
    const owner = reader.read(outer.parent?.one("type"), place);
    return field ? reader.member(owner, field, { arity: -1 }) : UNKNOWN;
  }
  const variant = outer.one("type");
  if (outer.type !== "tuple_struct_pattern" || !variant) return UNKNOWN;
  if (/^(?:Some|Ok)$/.test(variant.text)) return memberOf(partOfPattern(outer, matched, place, reader), "item");
  const before = outer.children.slice(0, outer.children.indexOf(part));
  if (before.some(({ text }) => text === "..")) return UNKNOWN;
  return memberOf(reader.read(variant, place), String(before.filter((one) => one.type === ",").length));
}

/**
 * The linker has followed the module tree already, and names each edge by the path to an item, or `*` if a glob gave
 * it. So a path is first looked up among the file's edges.
 */
export function withLinkedPaths(read: Usage): Usage {
  const members = read.uses.flatMap(({ term }) => (term.is === "member" ? [{ term, path: pathOf(term) }] : []));
  for (const { term, path } of members) term.of = firstOf({ is: "module", specifier: path.join("::") }, term.of);
  return { ...read, opens: [{ is: "module", specifier: "*" }, ...(read.opens ?? [])] };
}
