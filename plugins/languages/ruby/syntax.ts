// Ruby's symbols and imports.
import { type CodeSymbol, packagePath } from "orchestration-kit";
import { type NameFacts, nameFacts, routeSymbol, routeText, type TreeNode, treeSitter } from "orchestration-kit/kits";
import { calledName, declaredBy, literalOf } from "./calls.ts";
import { routesIn } from "./routes.ts";
import { usage } from "./usage.ts";

const query = `
  (class name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.class
  (module name: [(constant) @name (scope_resolution name: (_) @name)]) @definition.module
  (assignment left: (constant) @name right: (call receiver: (constant) @maker)
    (#any-of? @maker "Struct" "Class" "Data" "Module")) @definition.class
  (assignment left: [(constant) @name (scope_resolution name: (_) @name)]) @definition.constant
  (assignment left: (left_assignment_list (constant) @name)) @definition.constant
  (operator_assignment left: (constant) @name right: (_) @hide) @definition.constant
  (method name: (_) @name) @definition.function
  (singleton_method name: (_) @name) @definition.function
  (alias name: (identifier) @name) @definition.function

  (keyword_parameter value: (_) @hide)
  (superclass (call arguments: (_) @omit))
  "end" @omit

  (call !receiver method: (identifier) @loader arguments: (_ . (string . (string_content) @import .) .)
    (#any-of? @loader "require" "require_relative" "require_dependency"))
  (call method: (identifier) @loader arguments: (_ (simple_symbol) . (string . (string_content) @import.lazy .))
    (#eq? @loader "autoload"))
`;

export const syntax = treeSitter<NameFacts>({
  grammar: packagePath("dist", "grammars", "tree-sitter-ruby.wasm.gz"),
  query,
  usage,
  import: (entry, { loader }) =>
    loader?.text === "require_relative" && !entry.specifier.startsWith(".")
      ? { ...entry, specifier: `./${entry.specifier}` }
      : entry,
  symbol(symbol, { name }) {
    const { parent } = symbol;
    // A base may be any expression, with strings in it.
    let signature = symbol.signature.replace(/["'].*["']/, "…").replace(/[ ;=]+$/, "");
    // `class A::B` names its own parent.
    const scope = name?.parent?.type === "scope_resolution" ? name.parent.childForFieldName("scope") : undefined;
    if (scope && parent) signature = signature.replace(`::${parent}.`, "::");
    // A class method is written `self.Cart.build` by the kit, and reads better with a word before it.
    signature = signature.replace(/^def self\.(?=\p{Lu}\w*\.)/u, "static def ");
    return { ...symbol, ...(scope && { parent: scope.text.split("::").at(-1) }), signature };
  },
  add({ symbols, path }, root) {
    const byLine = new Map(symbols.map((symbol) => [symbol.line, symbol]));
    const bodies: [TreeNode, string | undefined][] = [[root, undefined]];
    for (const [body, parent] of bodies) {
      markPrivate(body, byLine);
      for (const node of body.find("class", "module", "singleton_class", "call", "method", "singleton_method")) {
        const inner = node.type.endsWith("method") ? undefined : node.one("body|block/body");
        if (node.type === "call") symbols.push(...macroSymbols(node, parent), ...tableSymbols(node));
        if (inner) bodies.push([inner, node.one("name/name|name")?.text ?? parent]);
      }
    }
    for (const route of routesIn(root, path)) if (routeText(route.path)) symbols.push(routeSymbol(route));
    symbols.sort((a, b) => a.line - b.line);
  },
  data: (read, _, seeks) => nameFacts(read, seeks),
});

/** `private` stands before one method, names some, or covers all that follow. */
function markPrivate(body: TreeNode, byLine: Map<number, CodeSymbol>): void {
  const methods = new Map<string | undefined, TreeNode>();
  const hidden: (TreeNode | undefined)[] = [];
  let isPrivate = false;
  for (const node of body.children) {
    if (node.type === "identifier" && /^(?:private|protected|public)$/.test(node.text))
      isPrivate = node.text === "private";
    else if (node.type === "method") {
      methods.set(node.one("name")?.text, node);
      if (isPrivate) hidden.push(node);
    } else if (node.type === "call" && /^private(?:_class_method)?$/.test(calledName(node)))
      hidden.push(...node.all("arguments/*").map((one) => (one.one("name") ? one : methods.get(literalOf(one)))));
  }
  for (const node of hidden) {
    const symbol = node && byLine.get(node.line);
    if (symbol?.kind === "method") symbol.export = "internal";
  }
}

function macroSymbols(call: TreeNode, parent: string | undefined): CodeSymbol[] {
  const macro = calledName(call);
  const declared = parent ? declaredBy(call) : [];
  return declared.map(({ name, node }) => ({
    name,
    parent,
    kind: /^(?:scope|delegate|\w+_method)$/.test(macro) ? "method" : "property",
    line: node.line,
    endLine: declared.length > 1 ? node.line : call.endLine,
    export: "named",
    signature: `${macro} ${parent}.${name}`,
  }));
}

/** A table of Active Record's schema, with its columns. */
function tableSymbols(call: TreeNode): CodeSymbol[] {
  const table = calledName(call) === "create_table" ? literalOf(call.one("arguments/0")) : undefined;
  if (!table) return [];
  const columns = call.all("block/body/:call").flatMap((column): CodeSymbol[] => {
    const name = literalOf(column.one("arguments/0"));
    const type = calledName(column);
    if (!name || /index|constraint|foreign_key/.test(type)) return [];
    const signature = `${table}.${name} ${type}`;
    return [{ name, parent: table, kind: "property", line: column.line, export: "named", signature }];
  });
  const { line, endLine } = call;
  return [{ name: table, kind: "table", line, endLine, export: "named", signature: `table ${table}` }, ...columns];
}
