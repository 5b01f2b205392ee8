// The symbols of C and C++. A query cannot reach a name at any depth of a declarator, so the tree is walked.
import type { CodeSymbol } from "orchestration-kit";
import type { TreeNode } from "orchestration-kit/kits";
import { type Declarator, declaratorsOf, isMacroCall, isStatic, readDeclarator } from "./declarators.ts";
import { isInUnnamedNamespace } from "./namespaces.ts";

const TYPE_KINDS: Record<string, string> = {
  class_specifier: "class",
  struct_specifier: "struct",
  union_specifier: "struct",
  enum_specifier: "enum",
};
const DECLARATIONS = ["function_definition", "declaration", "field_declaration", "type_definition"];
const NAMED: Record<string, string> = {
  alias_declaration: "type",
  concept_definition: "type",
  enumerator: "constant",
  preproc_def: "constant",
  preproc_function_def: "macro",
};
const UNREAD = ["compound_statement", "friend_declaration", "expression_statement", "template_parameter_list"];
const SOUGHT = [...Object.keys(TYPE_KINDS), ...DECLARATIONS, ...Object.keys(NAMED), ...UNREAD];
const UNSHOWN = /^(?:field_initializer_list|attribute_\w+|ms_declspec_modifier|gnu_asm_expression|try_statement|;)$/;

/** A declaration's words, with no body, value or other declarator. */
function signatureOf(declaration: TreeNode, name: TreeNode, parent: string | undefined): string {
  const around = new Set<TreeNode>();
  for (let node: TreeNode | undefined = name; node; node = node.parent) around.add(node);
  const words: string[] = [];
  const pending = [declaration];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const isOther =
      node.parent === declaration && (node.type === "," || (node.field === "declarator" && !around.has(node)));
    const isOwnScope = node.parent?.type === "qualified_identifier" && around.has(node.parent) && !around.has(node);
    if (isOther || isOwnScope || node.field === "body" || UNSHOWN.test(node.type)) continue;
    if (node === name) words.push(parent ? `${parent}.${name.text}` : name.text);
    else if (/^(?:default_)?value$/.test(node.field ?? "") || /string_literal$|^ERROR$/.test(node.type))
      words.push("…");
    else if (node.children.length === 0) words.push(node.text.trim());
    else pending.push(...node.children.toReversed());
  }
  return words
    .join(" ")
    .replace(/\s+/g, " ")
    .replace(/(?<=[([<*&]|::) | (?=[()[\]<>,]|::)/g, "")
    .trim();
}

function kindOf(node: TreeNode, { name, parameters }: Declarator, parent: string | undefined): string {
  if (node.type === "type_definition") return "type";
  if (parameters) return !parent ? "function" : name.text === parent ? "constructor" : "method";
  if (node.all(":type_qualifier").some(({ text }) => text.startsWith("const"))) return parent ? "property" : "constant";
  return parent ? "property" : "variable";
}

export function symbolsIn(root: TreeNode, path: string): CodeSymbol[] {
  const symbols: CodeSymbol[] = [];
  const isHeader = !/\.c\w*$/.test(path);

  function add(node: TreeNode, name: TreeNode, kind: string, parent: string | undefined): void {
    const isOwn =
      !isHeader && !parent && (isStatic(node) || isInUnnamedNamespace(node) || node.type.startsWith("preproc"));
    symbols.push({
      name: name.text,
      ...(parent && { parent }),
      kind,
      line: name.line,
      endLine: Math.max(name.line, node.endLine),
      export: isOwn ? "internal" : "named",
      signature: signatureOf(node, name, parent),
    });
  }

  const pending: [TreeNode, string | undefined][] = root.find(...SOUGHT).map((node) => [node, undefined]);
  for (const [node, owner] of pending) {
    const typeKind = TYPE_KINDS[node.type];
    const name = node.one("name");
    if (typeKind) {
      const body = node.one("body");
      const own = name && readDeclarator(name);
      if (body && own) add(node, own.name, typeKind, own.scope?.text ?? owner);
      // A type without a name goes by its typedef's, or lends its members to the type around it.
      const alias = node.parent?.type === "type_definition" ? declaratorsOf(node.parent)[0] : undefined;
      for (const member of body?.find(...SOUGHT) ?? []) pending.push([member, (own ?? alias)?.name.text ?? owner]);
    } else if (DECLARATIONS.includes(node.type)) {
      for (const type of node.all("type")) if (type.one("body")) pending.push([type, owner]);
      for (const declarator of declaratorsOf(node)) {
        const parent = declarator.scope?.text ?? owner;
        if (!isMacroCall(node, declarator, owner)) add(node, declarator.name, kindOf(node, declarator, parent), parent);
      }
    } else if (name?.text && !isGuard(node)) {
      add(node, name, NAMED[node.type] ?? "type", node.type.startsWith("preproc") ? undefined : owner);
    }
  }
  return symbols.sort((a, b) => a.line - b.line);
}

const isGuard = (node: TreeNode): boolean =>
  node.type === "preproc_def" &&
  !node.one("value")?.text.trim() &&
  /_H(?:PP)?_*(?:INCLUDED_*)?$/i.test(node.one("name")?.text ?? "");
