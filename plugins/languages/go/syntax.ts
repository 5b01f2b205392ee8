// Go's symbols and imports, and what its links need to know of a file.
import { packagePath } from "orchestration-kit";
import { mentionsIn, treeSitter } from "orchestration-kit/kits";
import { readRoutes } from "./routes.ts";
import { usage } from "./usage.ts";

export interface Facts {
  package: string;
  /** The names that it declares for its package. */
  names: string[];
  methods: [type: string, name: string][];
  /** The specifiers of `import . "…"`. */
  opens: string[];
  mentions: string[];
}

const query = `
  (function_declaration name: (_) @name) @definition.function
  (method_declaration
    receiver: (parameter_list (parameter_declaration type: (_) @parent)) @omit
    name: (_) @name) @definition.method

  (type_spec name: (_) @name type: (struct_type)) @definition.struct
  (type_spec name: (_) @name type: (interface_type)) @definition.interface
  (type_spec name: (_) @name) @definition.type
  (type_alias name: (_) @name) @definition.type
  (type_spec type: (interface_type (method_elem name: (_) @name) @definition.method))
  (type_spec type: (struct_type (field_declaration_list (field_declaration name: (_) @name) @definition.property)))
  (const_spec (identifier) @name) @definition.constant
  (var_spec (identifier) @name) @definition.variable

  (field_declaration_list) @omit
  (field_declaration tag: (_) @omit)
  (array_type length: (call_expression arguments: (_ [(interpreted_string_literal) (raw_string_literal)] @hide)))
  (interface_type ["{" "}" (method_elem) (type_elem)] @omit)

  (import_spec path: (_) @import)
`;

const KEYWORDS: Record<string, string> = {
  constant: "const ",
  variable: "var ",
  function: "",
  method: "",
  property: "",
};

const GENERIC_METHOD = /^(func \([^()\n]*\) \w+)(\[.*?\])(?=\()/gm;
const NEW_OF_VALUE = /(?<![\w.])new(?=\((?:\d|(?![\w.*[\]]+\)|[*[]|(?:struct|interface|func|chan|map)\b)))/g;

/** The grammar knows neither a method's type parameters nor `new(value)`, and loses the declarations after them. */
const withoutNewSyntax = (text: string): string =>
  text.replace(GENERIC_METHOD, (_, head, types) => head + " ".repeat(types.length)).replace(NEW_OF_VALUE, "   ");

export const syntax = treeSitter<Facts>({
  grammar: packagePath("dist", "grammars", "tree-sitter-go.wasm.gz"),
  query,
  usage,
  // The grammar wants a line end after the last declaration, where Go itself supplies one.
  prepare: (text) => withoutNewSyntax(text.endsWith("\n") ? text : `${text}\n`),
  add: ({ routes }, root) => readRoutes(root, routes),
  parent: ({ text }) => /[\p{L}\p{N}_]+/u.exec(text)?.[0] ?? text,
  symbol(symbol) {
    if (symbol.name === "_") return undefined;
    const signature = (KEYWORDS[symbol.kind] ?? "type ") + symbol.signature;
    return { ...symbol, signature, export: /^\p{Lu}/u.test(symbol.name) ? "named" : "internal" };
  },
  data: (read, root) => ({
    package: root.one(":package_clause/0")?.text ?? "",
    names: read.declarations.flatMap(({ name, isAlias }) => (isAlias || name === "_" ? [] : name)),
    methods: read.shapes.flatMap(({ partOf, name: type = "", members }) =>
      partOf ? members.map(({ name }): [string, string] => [type, name]) : [],
    ),
    opens: (read.opens ?? []).flatMap((term) => (term.is === "module" ? term.specifier : [])),
    mentions: mentionsIn(read),
  }),
});
