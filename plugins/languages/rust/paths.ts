// The rules for `mod` and `use`, and for the arguments of macros, which the grammar leaves as tokens.
import type { Import, Term } from "orchestration-kit";
import { memberOf, type Surroundings, type TreeNode, type TreeReader, UNKNOWN } from "orchestration-kit/kits";

/** The inline modules around a node, outermost first. */
function modulesAround({ parent }: TreeNode): string[] {
  const names: string[] = [];
  for (let node = parent; node; node = node.parent)
    if (node.type === "mod_item") names.unshift(node.one("name")?.text ?? "");
  return names;
}

/** The `mod` blocks at any depth. */
export function inlineModules(root: TreeNode): TreeNode[] {
  const modules = root.all(":mod_item");
  for (const module of modules) modules.push(...module.all("body/:mod_item"));
  return modules.filter((module) => module.one("body"));
}

/** A file counts as one module, so `super` in an inline module is `self`. */
const spelling = (node: TreeNode) => (node.type === "super" && modulesAround(node).length > 0 ? "self" : node.text);

/** `crate`, `super` or `self` at the start of a path. */
export function pathStart(node: TreeNode, _: Surroundings, reader: TreeReader): Term {
  const name = spelling(node);
  if (name !== "self") return { is: "name", name };
  return { is: "name", name, declarations: reader.builder.top.names.get(FILE) };
}

/** The name under which a file's own module is declared. No identifier can hide it. */
export const FILE = "<file>";

export interface ModuleImport extends Import {
  /** The usual place of a module that `#[cfg_attr]` moves. No file need be there, if the conditions cover all cases. */
  isOptional?: boolean;
}

/** The attributes before an item, the nearest first. */
export function attributesOf(node: TreeNode): TreeNode[] {
  const attributes: TreeNode[] = [];
  for (let before = node.previous; before?.type === "attribute_item"; before = before.previous) attributes.push(before);
  return attributes;
}

/** Its specifier is `./name`, or what `#[path]` says. */
export function readModule(node: TreeNode, place: Surroundings, reader: TreeReader): undefined {
  const nameNode = node.one("name");
  if (!nameNode) return;
  const name = reader.take(nameNode);
  if (node.one("body")) {
    const owner = reader.builder.shape(name);
    const declaration = { name, line: nameNode.line, value: owner };
    place.owner?.members.push(declaration);
    reader.declare(place, declaration);
    reader.readChildren(node, reader.inside(place, { owner }, true));
    return;
  }
  const add = (file: string, isOptional = false) => {
    const entry: ModuleImport = { specifier: [".", ...modulesAround(node), file].join("/"), names: [name] };
    reader.imports.push(isOptional ? Object.assign(entry, { isOptional }) : entry);
  };
  const placing: string[] = [];
  for (const { text } of attributesOf(node)) {
    const given = /^#\[(?:cfg_attr\([\s\S]*[,\s])?path\s*=\s*"(.+?)"/.exec(text)?.[1];
    if (!given) continue;
    add(given);
    placing.push(text);
  }
  // A raw name, such as `r#type`, is in `type.rs`.
  if (placing.every((text) => text.startsWith("#[cfg_attr"))) add(name.replace(/^r#/, ""), placing.length > 0);
}

export function readUse(node: TreeNode, place: Surroundings, reader: TreeReader): undefined {
  const reexport = node.one(":visibility_modifier") !== undefined;
  const pending = node.all("argument|name").map((tree) => ({ tree, prefix: [] as TreeNode[] }));
  for (const child of node.children) reader.take(child);
  for (const { tree, prefix } of pending) {
    const isGlob = tree.type === "use_wildcard";
    const isList = tree.type.endsWith("use_list");
    const start = isGlob ? tree.one("0") : isList || tree.type === "use_as_clause" ? tree.one("path") : tree;
    const segments = [...prefix, ...segmentsOf(start)].filter(({ type }, at) => type !== "self" || at === 0);
    if (isList)
      pending.push(
        ...tree.all(tree.type === "use_list" ? "*" : "list/*").map((one) => ({ tree: one, prefix: segments })),
      );
    const [first, ...rest] = segments;
    if (isList || !first) continue;

    const name = segments.at(-1)?.text ?? "";
    const alias = (tree.one("alias") ?? node.one("alias"))?.text;
    let value =
      first.type === "identifier" ? reader.builder.name(place.types, first.text) : pathStart(first, place, reader);
    for (const segment of rest.slice(0, -1)) value = reader.member(value, segment, { kind: "import" });
    if (rest.length > 0) value = memberOf(value, name);
    reader.builder.use({ name, line: tree.line, kind: "import", term: value, as: alias === "_" ? undefined : alias });
    const specifier = [spelling(first), ...rest.map(({ text }) => text), ...(isGlob ? ["*"] : [])].join("::");
    reader.imports.push({
      specifier,
      ...(!isGlob && { names: [name] }),
      ...(reexport && { reexport }),
      ...(alias && { aliases: { [alias]: name } }),
    });
    if (isGlob) reader.opens.push(value);
    else reader.declare(place, { name: alias ?? name, line: tree.line, value, isAlias: true });
  }
}

function segmentsOf(path: TreeNode | undefined): TreeNode[] {
  if (path?.type !== "scoped_identifier") return path ? [path] : [];
  return [...segmentsOf(path.one("path")), ...path.all("name")];
}

/** Reads paths, members and calls out of tokens, since most macros take expressions. */
export function readTokens({ children: tokens }: TreeNode, place: Surroundings, reader: TreeReader): undefined {
  let latest: Term = UNKNOWN;
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1]?.type;
    const after = tokens[at + 1];
    const isCalled = after?.type === "!" || after?.children[0]?.type === "(";
    const kind = isCalled ? "call" : "read";
    if (token.type === "token_tree") latest = { is: "call", of: latest, arguments: [] };
    else if (token.type === "identifier" && (before === "." || before === "::"))
      latest = reader.member(latest, token, { kind, arity: isCalled ? 0 : before === "." ? -1 : undefined });
    else if (token.type === "identifier" && after?.type === ":")
      latest = reader.member(UNKNOWN, token, { kind: "write" });
    else if (token.type === "string_literal") latest = readCaptures(token, place, reader);
    else if (token.isNamed) latest = reader.read(token, place, { kind, isType: after?.type === "::" });
    else if (token.type !== "." && token.type !== "::") latest = UNKNOWN;
  }
}

/** `{{` is a brace. `{NAME}` and `{NAME:?}` capture a name. */
const CAPTURE = /\{\{|\{([\p{L}_][\p{L}\d_]*)(?=[}:])/gu;

function readCaptures({ text, line }: TreeNode, place: Surroundings, reader: TreeReader): Term {
  for (const [below, row] of text.split("\n").entries()) {
    for (const [, name] of row.matchAll(CAPTURE))
      if (name) reader.builder.name(place.scope, name, { line: line + below, kind: "read" });
  }
  return UNKNOWN;
}

/** The keys of serde, and of crates that do as it does, whose strings hold a path. */
const PATH_IN_STRING =
  /\b(?:default|default_with|with|(?:de)?serialize_with|skip_serializing_if|getter|from|try_from|into|remote|function|schema_with)\s*=\s*"(\w+(?:::\w+)*)"/g;
const TAKES_PATHS = /\b(?:serde|validate|schemars)\(/;

export function readAttribute(node: TreeNode, place: Surroundings, reader: TreeReader): undefined {
  reader.apply({ is: "skip" }, node, place);
  if (!TAKES_PATHS.test(node.text)) return;
  for (const [below, row] of node.text.split("\n").entries()) {
    for (const [, path = ""] of row.matchAll(PATH_IN_STRING)) {
      const [first = "", ...rest] = path.split("::");
      const line = node.line + below;
      let term: Term = reader.builder.name(place.types, first, { line, kind: "read" });
      for (const name of rest) term = reader.builder.member(term, name, line, "read");
    }
  }
}
