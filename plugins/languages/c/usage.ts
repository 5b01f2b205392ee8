// How C and C++ use names. A name means what the file or its includes declare.
import type { Declaration, FunctionTerm, Shape, Term, UseKind } from "orchestration-kit";
import {
  either,
  firstOf,
  libraryType,
  memberOf,
  type Surroundings,
  type TreeNode,
  type TreeReader,
  UNKNOWN,
  type UsageRule,
  type UsageTable,
} from "orchestration-kit/kits";
import { type Declarator, declaratorsOf, isMacroCall, isStatic, readDeclarator } from "./declarators.ts";
import { isInUnnamedNamespace, namespaceOf } from "./namespaces.ts";

/** An include in angle brackets keeps them, since it is sought in other places. */
export const specifierOf = (written: string): string => written.replaceAll('"', "");

/** By this prefix the resolver knows that a container from outside the repo may hold one of the repo's types. */
const ITEM = "__item";

const scope: UsageRule = { is: "scope" };
const typeName: UsageRule = { is: "name", isType: true };

/** `Cart::add` is a member of a type of its own that extends `Cart`, so it implements what the class declares. */
function placeOf({ scope: owner }: Declarator, place: Surroundings, reader: TreeReader): Surroundings {
  if (!owner) return place;
  const shape = reader.builder.shape(owner.text);
  shape.bases.push(reader.read(owner, place));
  return { ...place, owner: shape, within: shape };
}

function define(node: TreeNode, name: TreeNode, value: Term, place: Surroundings, reader: TreeReader): Declaration {
  const declared = reader.define(name, value, place);
  if (place.owner || !place.block.isShared) return declared;
  // What a source file keeps to itself is no part of a namesake that a header declares.
  const isOwn = /\.c\w*$/.test(reader.path) && (isStatic(node) || isInUnnamedNamespace(node));
  return Object.assign(declared, { namespace: isOwn ? reader.path : namespaceOf(node) });
}

const declaration: UsageRule = (node, around, reader) => {
  const written = node.one("type");
  const type = reader.read(written, around);
  const isInferred = written?.type === "placeholder_type_specifier";
  const isLocal = !around.owner && !around.block.isShared;
  for (const declarator of declaratorsOf(node)) {
    const { name, parameters } = declarator;
    const place = placeOf(declarator, around, reader);
    for (let part = name.parent; part?.type === "qualified_identifier"; part = part.parent) reader.take(part);
    // In a function, `Lock lock(mutex)` makes a variable.
    if (!parameters || isLocal) {
      define(node, name, isInferred ? reader.read(declarator.value, place) : type, place, reader);
      continue;
    }
    const term: FunctionTerm = { is: "function", parameters: [], returns: type };
    if (name.text === place.owner?.name) reader.take(name);
    else if (!isMacroCall(node, declarator, undefined)) define(node, name, term, place, reader);
    const inside = reader.inside(place);
    term.parameters = parameters.all("*").map((parameter) => reader.read(parameter, inside));
    for (const part of [node.one(":field_initializer_list"), node.one("body")]) reader.read(part, inside);
  }
  return type;
};

function declareType(node: TreeNode, place: Surroundings, reader: TreeReader): Term | undefined {
  const written = node.one("name");
  const body = node.one("body");
  if (!body) return reader.read(written, place);
  const name = written && readDeclarator(written)?.name;
  const alias = node.parent?.type === "type_definition" ? declaratorsOf(node.parent)[0]?.name : undefined;
  // The members of a union without a name belong to the type around it.
  const isInline = !name && !node.parent?.one("declarator") && place.owner;
  const shape: Shape = isInline || reader.builder.shape((name ?? alias)?.text);
  if (name) define(node, name, shape, place, reader);
  if (!isInline) shape.outer = place.within;
  const bases = node.all(":base_class_clause/*").filter(({ type }) => type !== "access_specifier");
  shape.bases.push(...bases.map((base) => reader.read(base, place)));
  reader.read(body, reader.inside(place, { owner: shape, within: shape }));
  // The names of a plain enum are also seen without it.
  if (node.type === "enum_specifier" && !node.one(":class|:struct") && !isInline) {
    for (const member of shape.members) {
      if (place.owner) place.owner.members.push(member);
      else place.scope.add(member).namespace = namespaceOf(node);
    }
  }
  return shape;
}

const withParameters: UsageRule = (node, place, reader) => {
  const inside = reader.inside(place);
  for (const parameter of node.all("parameters/*|declarator/parameters/*")) reader.read(parameter, inside);
  reader.readChildren(node, inside);
  return undefined;
};

/** Whether a template around a name declares it, so that it may be any type. */
function isTypeParameter(node: TreeNode): boolean {
  for (let outer = node.parent; outer; outer = outer.parent) {
    const parameters = outer.type === "template_declaration" ? outer.all("parameters/*") : [];
    if (parameters.some((one) => one.type.includes("type_parameter") && one.one("0")?.text === node.text)) return true;
  }
  return false;
}

const macro: UsageRule = (node, _, reader) => {
  const name = node.one("name");
  for (const child of node.children) reader.take(child);
  return name && reader.builder.top.add({ name: name.text, line: name.line, value: UNKNOWN }).value;
};

const named: UsageRule = (node, place, reader) => {
  const name = node.one("name");
  return name && define(node, name, reader.read(node.one("type"), place), place, reader).value;
};

export const usage: UsageTable = {
  impliesSelf: true,
  rules: {
    identifier: { is: "name" },
    field_identifier: { is: "name" },
    namespace_identifier: typeName,
    this: { is: "self" },
    field_expression: { is: "member", of: "argument", name: "field/name|field" },
    call_expression: { is: "call", of: "function", arguments: "arguments/*" },
    template_type: { is: "same", as: "name" },
    template_function: { is: "same", as: "name" },
    type_descriptor: { is: "same", as: "type" },
    cast_expression: { is: "same", as: "type" },
    pointer_expression: { is: "same", as: "argument" },
    parenthesized_expression: { is: "same", as: "0" },
    assignment_expression: { is: "assignment", to: "left" },
    update_expression: { is: "assignment", to: "argument" },

    class_specifier: declareType,
    struct_specifier: declareType,
    union_specifier: declareType,
    enum_specifier: declareType,
    function_definition: declaration,
    declaration,
    field_declaration: declaration,
    type_definition: declaration,
    parameter_declaration: declaration,
    optional_parameter_declaration: declaration,
    enumerator: named,
    alias_declaration: named,
    preproc_def: macro,
    preproc_function_def: macro,
    compound_statement: scope,
    for_statement: scope,
    lambda_expression: withParameters,
    catch_clause: withParameters,
    parameter_list: scope,
    friend_declaration: { is: "skip" },

    new_expression: (node, place, reader) => reader.read(node.one("type"), place, { kind: "call" }),
    field_designator: (node, _, reader) => reader.member(UNKNOWN, node.one("0"), { kind: "write" }),
    subscript_expression(node, place, reader) {
      const of = reader.read(node.one("argument"), place);
      // A pointer or an array has the members of what it holds.
      return firstOf(memberOf(of, ITEM), of);
    },
    type_identifier: (node, place, reader, role) =>
      isTypeParameter(node) ? UNKNOWN : reader.apply(typeName, node, place, role),
    structured_binding_declarator(node, place, reader) {
      for (const name of node.all("*")) reader.define(name, UNKNOWN, place);
      return undefined;
    },
    for_range_loop(node, place, reader) {
      const inside = reader.inside(place);
      const item = memberOf(reader.read(node.one("right"), place), ITEM);
      for (const { name } of declaratorsOf(node))
        define(node, name, firstOf(reader.read(node.one("type"), place), item), inside, reader);
      reader.readChildren(node, inside);
      return undefined;
    },
    qualified_identifier(node, place, reader, { kind }) {
      let of: Term | undefined;
      let last: TreeNode | undefined = node;
      for (; last?.type === "qualified_identifier"; last = last.one("name")) {
        const part = last.one("scope");
        if (last !== node) reader.take(last);
        if (part) of = of ? inScope(of, part, "type", place, reader) : reader.read(part, place);
      }
      return of && last ? inScope(of, last, kind, place, reader) : reader.read(last, place, { kind });
    },
    preproc_include(node, _, reader) {
      reader.opens.push({ is: "module", specifier: specifierOf(node.one("path")?.text ?? "") });
      return undefined;
    },
  },
  finish(read) {
    for (const declaration of read.declarations) declaration.namespace ??= "";
    read.passesOn = read.opens;
    read.seesNeighbours = true;
  },
};

/** `of::name` is a member where `of` is a type. Where it is a namespace, the name stands for itself. */
function inScope(of: Term, node: TreeNode, kind: UseKind | undefined, place: Surroundings, reader: TreeReader): Term {
  const nameNode = node.one("name") ?? node;
  const name = reader.take(nameNode);
  const given = node.all("arguments/*").map((argument) => reader.read(argument, place));
  if (of.is === "name" && of.name === "std") return standardType(name, given[0] ?? UNKNOWN);
  const term = either(memberOf(of, name), reader.builder.name(reader.builder.top, name));
  reader.builder.use({
    name,
    line: nameNode.line,
    kind: kind ?? (nameNode.type === "identifier" ? "read" : "type"),
    term,
  });
  return term;
}

function standardType(name: string, held: Term): Term {
  if (/_ptr$|^(?:optional|make_unique|make_shared)$/.test(name)) return held;
  if (!/^(?:vector|array|list|deque|span|set)$/.test(name)) return libraryType(`std::${name}`, held);
  const members = [ITEM, "at", "front", "back"].map((member) => ({ name: member, line: 0, value: held }));
  return { is: "shape", members, bases: [libraryType(`std::${name}`)] };
}
