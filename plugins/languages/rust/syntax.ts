// Rust's symbols, and what its links need to know of a file.
import { packagePath, type UsageReader } from "orchestration-kit";
import { mentionsIn, type SyntaxNode, treeSitter } from "orchestration-kit/kits";
import { unwrapMacros } from "./macros.ts";
import { inlineModules } from "./paths.ts";
import { readRoutes } from "./routes.ts";
import { usage, withLinkedPaths } from "./usage.ts";

/** A file counts as one module here: what a `use` in an inline module brings in is taken to be the file's. */
export interface Facts {
  items: string[];
  inlineModules: string[];
  /** The items of those modules. */
  nested: string[];
  macros: string[];
  mentions: string[];
}

const query = `
  [(function_item name: (_) @name) (function_signature_item name: (_) @name)] @definition.function
  [(struct_item name: (_) @name) (union_item name: (_) @name)] @definition.struct
  (enum_item name: (_) @name) @definition.enum
  (trait_item name: (_) @name) @definition.trait
  [(type_item name: (_) @name) (associated_type name: (_) @name)] @definition.type
  (const_item name: (_) @name) @definition.constant
  (enum_variant name: (_) @name) @definition.variant
  (static_item name: (_) @name) @definition.variable
  (field_declaration name: (_) @name) @definition.property
  (macro_definition name: (_) @name) @definition.macro
  (mod_item name: (_) @name body: (_)) @definition.module
  (impl_item type: (_) @parent) @members

  (attribute_item) @omit
  (field_expression value: [(string_literal) (raw_string_literal)] @hide)
  (token_tree [(string_literal) (raw_string_literal)] @hide)
  (macro_definition ["{" "}" "(" ")" ";" (macro_rule)] @omit)
  (type_binding type: (type_identifier) @verbatim)

  (macro_invocation macro: (identifier) @macro (token_tree (string_literal) @import) (#eq? @macro "include"))
`;

const kit = treeSitter<Facts>({
  grammar: packagePath("dist", "grammars", "tree-sitter-rust.wasm.gz"),
  query,
  usage,
  prepare: unwrapMacros,
  import: (entry) => (entry.specifier.endsWith(".rs") ? { ...entry, specifier: `./${entry.specifier}` } : undefined),
  parent: typeName,
  add: ({ routes }, root) => readRoutes(root, routes),
  symbol(symbol, captures) {
    if (symbol.name === "_") return undefined;
    const node = captures.name?.parent;
    const holder = node?.parent?.parent;
    // What a trait or an enum holds is as visible as it is.
    const isOpen = holder?.type === "trait_item" || holder?.type === "enum_item" || holder?.childForFieldName("trait");
    const isPublic =
      isOpen || /^pub\b/.test(symbol.signature) || node?.previousNamedSibling?.text === "#[macro_export]";
    return {
      ...symbol,
      kind: symbol.kind === "method" && holder?.type === "mod_item" ? "function" : symbol.kind,
      signature: symbol.signature.replace(/ ?[;,]$/, ""),
      ...(isTest(node) && { detail: "test" }),
      export: isPublic ? "named" : "internal",
    };
  },
  data(read, root) {
    const modules = inlineModules(root);
    const bodies = [root, ...modules.flatMap((module) => module.all("body"))];
    return {
      items: read.declarations.flatMap(({ name, isAlias }) => (isAlias ? [] : name)),
      nested: modules.flatMap((module) => module.all("body/*/name")).map(({ text }) => text),
      inlineModules: modules.flatMap((module) => module.one("name")?.text ?? []),
      macros: bodies.flatMap((body) => body.all(":macro_definition/name")).map(({ text }) => text),
      mentions: mentionsIn(read).filter((mention) => !mention.startsWith(" ")),
    };
  },
});

export const syntax = {
  extract: kit.extract,
  async usage(): Promise<UsageReader> {
    const reader = await kit.usage();
    return { ...reader, read: async (file) => withLinkedPaths(await reader.read(file)) };
  },
};

const TEST_ATTRIBUTE = /^#\[(?:cfg\((?:all\()?test\b|(?:\w+::)*\w*test\b)/;

function isTest(item: SyntaxNode | null | undefined): boolean {
  if (item?.type !== "mod_item" && item?.type !== "function_item") return false;
  for (let before = item.previousNamedSibling; before?.type === "attribute_item"; before = before.previousNamedSibling)
    if (TEST_ATTRIBUTE.test(before.text)) return true;
  return false;
}

/** `Stack`, of `&'a mut list::Stack<T>`. */
function typeName(node: SyntaxNode): string {
  const inner = node.childForFieldName("type") ?? node.childForFieldName("name") ?? node.childForFieldName("trait");
  return inner ? typeName(inner) : node.text.replace(/\s+/g, " ");
}
