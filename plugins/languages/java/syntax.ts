// Java's symbols, and what its links need to know of a file.
import { packagePath } from "orchestration-kit";
import { mentionsIn, treeSitter } from "orchestration-kit/kits";
import { addAccessorSymbols } from "./lombok.ts";
import { readRoutes } from "./routes.ts";
import { usage } from "./usage.ts";

export interface Facts {
  package: string;
  /** The types at the top level. */
  types: string[];
  /** The names of its nested types, which hide any others. */
  nested: string[];
  mentions: string[];
}

const query = `
  (class_declaration name: (_) @name) @definition.class
  (interface_declaration name: (_) @name) @definition.interface
  (annotation_type_declaration name: (_) @name) @definition.interface
  (enum_declaration name: (_) @name) @definition.enum
  (record_declaration name: (_) @name) @definition.record
  (method_declaration name: (_) @name) @definition.method
  (annotation_type_element_declaration name: (_) @name) @definition.method
  (constructor_declaration name: (_) @name) @definition.constructor
  (compact_constructor_declaration name: (_) @name) @definition.constructor
  (field_declaration declarator: (_ name: (_) @name)) @definition.property
  (record_declaration parameters: (_ (formal_parameter name: (_) @name) @definition.property))
  (constant_declaration declarator: (_ name: (_) @name)) @definition.constant
  (enum_constant name: (_) @name) @definition.variant
  (enum_constant arguments: (_) @locals)
  (static_initializer) @locals
  (class_body (block) @locals)
  (enum_body_declarations (block) @locals)

  [(annotation) (marker_annotation)] @omit
  (enum_constant arguments: (_) @omit)
  (annotation_type_element_declaration value: (_) @hide)
`;

/** An annotation before the dots of a variadic parameter, `import module`, and a later pattern of a `case`. */
const UNKNOWN_TO_GRAMMAR = /@\w+(?= ?\.\.\.)|^import module [\w.]+;|, [A-Z][\w.]* _(?=(?:, [A-Z][\w.]* _)* ->)/gm;
/** The grammar takes `super(…)` only as a constructor's first statement, so a later one becomes a plain call. */
const LATE_CONSTRUCTOR_CALL = /([;}]\s{1,80})(?:s(?=uper\()|t(?=his\())/g;

const withoutNewSyntax = (text: string): string =>
  text.replace(UNKNOWN_TO_GRAMMAR, (part) => " ".repeat(part.length)).replace(LATE_CONSTRUCTOR_CALL, "$1_");

export const syntax = treeSitter<Facts>({
  grammar: packagePath("dist", "grammars", "tree-sitter-java.wasm.gz"),
  query,
  usage,
  prepare: withoutNewSyntax,
  add({ symbols, routes }, root) {
    addAccessorSymbols(root, symbols);
    readRoutes(root, routes);
  },
  symbol(symbol, captures) {
    const holder = captures[`definition.${symbol.kind}`]?.parent?.type ?? "";
    const isOpen = /^(?:interface_body|annotation_type_body|enum_body|formal_parameters)$/.test(holder);
    const isPublic = isOpen ? !/\bprivate /.test(symbol.signature) : /\b(?:public|protected) /.test(symbol.signature);
    // A variant is captured apart, since the methods of its body are symbols and a constant's would be locals.
    const isConstant =
      symbol.kind === "variant" || (symbol.kind === "property" && /\bstatic final /.test(symbol.signature));
    return {
      ...symbol,
      ...(holder === "formal_parameters" && { folded: true }),
      kind: isConstant ? "constant" : symbol.kind,
      signature: symbol.signature.replace(/ ?;$/, ""),
      export: isPublic ? "named" : "internal",
    };
  },
  data: (read) => ({
    package: read.namespaces?.[0] ?? "",
    types: read.declarations.flatMap(({ name, value }) => (value.is === "shape" ? name : [])),
    nested: read.shapes.flatMap(({ members }) =>
      members.flatMap(({ name, value }) => (value.is === "shape" ? name : [])),
    ),
    mentions: mentionsIn(read).filter((mention) => /(?:^| )\p{Lu}/u.test(mention) && !mention.startsWith(" ")),
  }),
});
