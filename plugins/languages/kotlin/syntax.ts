// Kotlin's symbols, and what its links and Java's need to know of a file.
import {
  type Declaration,
  type ExtractContext,
  type Extraction,
  packagePath,
  type Skip,
  type Usage,
} from "orchestration-kit";
import { mentionsIn, type NameFacts, type TreeNode, treeSitter, wholeName } from "orchestration-kit/kits";
import { FILLER, FILLER_BASE, prepare } from "./prepare.ts";
import { readRoutes } from "./routes.ts";
import { usage } from "./usage.ts";

const query = `
  (class_declaration "interface" name: (_) @name) @definition.interface
  (class_declaration name: (_) @name (enum_class_body)) @definition.enum
  (class_declaration name: (_) @name) @definition.class
  (object_declaration name: (_) @name) @definition.class
  (type_alias type: (_) @name) @definition.type
  (function_declaration name: (_) @name) @definition.function
  (secondary_constructor "constructor" @name) @definition.constructor
  (property_declaration (variable_declaration (identifier) @name)) @definition.property
  (class_parameter ["val" "var"] (identifier) @name . ":") @definition.property
  (enum_entry (identifier) @name) @definition.variant
  [(anonymous_initializer) (object_literal) (lambda_literal) (getter) (setter)] @locals

  [(annotation) (function_body) (class_body) (enum_class_body) (getter) (setter) (property_delegate)] @omit
  [(value_arguments) (constructor_delegation_call) (block)] @omit
  ((function_modifier) @omit (#eq? @omit "${FILLER}"))
  (explicit_delegation "by" (_) @hide)
`;

/** Marks the name of an extension, which a file reaches only through a receiver. */
const ON_RECEIVER = "$";

function factsOf(read: Usage, root: TreeNode): NameFacts {
  const namespaces = read.namespaces ?? [];
  const hidden = root.all("*").filter((node) => node.one(":modifiers/:visibility_modifier")?.text === "private");
  const isPrivate = ({ line }: Declaration) => hidden.some((node) => node.line <= line && line <= node.endLine);
  const own = read.declarations.filter(({ isAlias }) => !isAlias);
  const namesOf = ({ name, extends: receiver }: Declaration) => (receiver ? [name, ON_RECEIVER + name] : [name]);
  const declares = own
    .filter((one) => !isPrivate(one))
    .flatMap((one) => namesOf(one).map((name) => wholeName(one.namespace, name)));
  const ownNames = new Set(own.flatMap(namesOf));
  const inSight = (name: string) =>
    ownNames.has(name) ? [] : [namespaces.map((namespace) => wholeName(namespace, name)).join(" ")];
  const members = new Set(read.shapes.flatMap((shape) => (shape.name ? shape.members.map(({ name }) => name) : [])));
  const imported = new Set(read.declarations.flatMap(({ name, isAlias }) => (isAlias ? name : [])));
  const seeks = mentionsIn(read).flatMap((mention) => {
    const [first = "", ...rest] = mention.split(" ");
    const last = rest.at(-1);
    if (!last) return members.has(first) ? [] : inSight(first);
    const asExtension = imported.has(last) ? [] : inSight(ON_RECEIVER + last);
    // `a.b.Type` is written in full.
    return first && /^\p{Lu}/u.test(last) ? [wholeName(first, ...rest), ...asExtension] : asExtension;
  });
  return { declares: [...new Set(declares)], seeks: [...new Set(seeks)] };
}

export const syntax = treeSitter<NameFacts>({
  grammar: packagePath("dist", "grammars", "tree-sitter-kotlin.wasm.gz"),
  query,
  usage,
  prepare,
  symbol(symbol, captures) {
    const node = captures[`definition.${symbol.parent && symbol.kind === "method" ? "function" : symbol.kind}`];
    const modifiers = node?.children.find(({ type }) => type === "modifiers")?.children.map(({ text }) => text) ?? [];
    const isConstant = symbol.kind === "variant" || modifiers.includes("const");
    const isVariable = symbol.kind === "property" && !symbol.parent;
    return {
      ...symbol,
      ...(node?.type === "class_parameter" && { folded: true }),
      kind: isConstant ? "constant" : isVariable ? "variable" : symbol.kind,
      signature: symbol.signature
        .replace(`, ${FILLER_BASE}`, "")
        .replace(/[ :;]+$/, "")
        .replaceAll(" ,", ","),
      export: modifiers.includes("private") ? "internal" : "named",
    };
  },
  add: ({ routes }, root) => readRoutes(root, routes),
  data: factsOf,
});

/** Java's linker learns of the file's classes from a line of Java that declares them. */
export async function extract(file: ExtractContext): Promise<Extraction<NameFacts> | Skip> {
  const result = await syntax.extract(file);
  if ("skip" in result) return result;
  const types = result.symbols.filter(({ parent, kind }) => !parent && /^(?:class|interface|enum)$/.test(kind));
  // Top-level functions compile into a class that is named after the file, unless the file says otherwise.
  const facade =
    /^@file:\s*JvmName\("(\w+)"/m.exec(file.text)?.[1] ?? file.path.replace(/^.*\/|\.kt$/g, "").concat("Kt");
  const names = [...types.map(({ name }) => name), facade.replace(/^./, (first) => first.toUpperCase())];
  const classes = names.filter((name) => /^\p{L}\w*$/u.test(name)).map((name) => `class ${name} {}`);
  const header = /^package [\w.]+/m.exec(file.text)?.[0].concat(";") ?? "";
  // This fails where the config leaves Java out, and then no file needs to know.
  await file.embed("java", header + classes.join(" ")).catch(() => {});
  return result;
}
