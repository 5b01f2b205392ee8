// PHP's symbols, and the files that it includes.
import { packagePath } from "orchestration-kit";
import { type NameFacts, nameFacts, treeSitter } from "orchestration-kit/kits";
import { readRoutes } from "./routes.ts";
import { tablesIn } from "./tables.ts";
import { usage } from "./usage.ts";

const query = `
  (class_declaration name: (_) @name) @definition.class
  (interface_declaration name: (_) @name) @definition.interface
  (trait_declaration name: (_) @name) @definition.trait
  (enum_declaration name: (_) @name) @definition.enum
  (enum_case name: (_) @name) @definition.constant
  (function_definition name: (_) @name) @definition.function
  (method_declaration name: (_) @name) @definition.method
  (const_declaration (const_element . (name) @name)) @definition.constant
  (property_declaration (property_element name: (_ (name) @name))) @definition.property
  [(anonymous_class) (anonymous_function)] @locals

  [(attribute_list) (property_hook_list)] @omit

  (require_expression (_) @import)
  (require_once_expression (_) @import)
  (include_expression (_) @import)
  (include_once_expression (_) @import)
`;

/** `dirname(__DIR__) . '/a.php'` is `./../a.php`. Any other computed path gives "". */
function includedPath(written: string): string {
  const [, folder, path = ""] =
    /^\(?\s*(?:([\w() ]*__(?:DIR|FILE)__[) ]*)\.\s*)?["']?([\w./-]+)["']?\s*\)?$/.exec(written) ?? [];
  if (!folder) return path.includes(".") ? path : "";
  const steps = folder.split("dirname").length - (folder.includes("__FILE__") ? 2 : 1);
  return `.${"/..".repeat(Math.max(0, steps))}${path}`;
}

export const syntax = treeSitter<NameFacts>({
  grammar: packagePath("dist", "grammars", "tree-sitter-php.wasm.gz"),
  query,
  usage,
  import: (entry) => ({ ...entry, specifier: includedPath(entry.specifier) }),
  symbol: (symbol) => ({
    ...symbol,
    signature: symbol.signature.replace(`$${symbol.parent}.`, () => `${symbol.parent}.$`).replace(/ ?;$/, ""),
    export: /^(?:\w+ )*private /.test(symbol.signature) ? "internal" : "named",
  }),
  add({ symbols, routes, path }, root) {
    readRoutes(root, path, routes);
    symbols.push(...tablesIn(root));
    // A constructor's parameter that has a visibility is a property too.
    for (const type of root.find("class_declaration", "trait_declaration")) {
      const parent = type.one("name")?.text;
      for (const parameter of type.all("body/*/parameters/:property_promotion_parameter")) {
        const [node] = parameter.one("name")?.find("name") ?? [];
        if (!node) continue;
        const visibility = parameter.one("visibility")?.text;
        const words = [visibility, parameter.one("type")?.text, `${parent}.$${node.text}`];
        symbols.push({
          name: node.text,
          parent,
          kind: "property",
          line: node.line,
          export: visibility === "private" ? "internal" : "named",
          signature: words.filter(Boolean).join(" "),
          folded: true,
        });
      }
    }
    symbols.sort((a, b) => a.line - b.line);
  },
  data: (read, _, seeks) => nameFacts(read, seeks),
});
