// The tables and columns that Laravel's migrations make.
import type { CodeSymbol } from "orchestration-kit";
import type { TreeNode } from "orchestration-kit/kits";
import { stringOf } from "./literals.ts";

const NO_COLUMN = /^(?:drop|rename|primary$|unique$|foreign$|fullText$|comment$|engine$|charset$|collation$)|index$/i;
/** The columns of the calls that need no name. */
const IMPLIED = new Map([
  ["id", ["id"]],
  ["timestamps", ["created_at", "updated_at"]],
  ["softDeletes", ["deleted_at"]],
  ["rememberToken", ["remember_token"]],
]);

export function tablesIn(root: TreeNode): CodeSymbol[] {
  if (!root.text.includes("Schema::")) return [];
  return root.find("scoped_call_expression").flatMap((call): CodeSymbol[] => {
    const verb = /^(?:[\w\\]*\\)?Schema::(create|table)\b/.exec(call.text)?.[1];
    const name = verb && stringOf(call.one("arguments/0/-1"));
    if (!name) return [];
    const columns = call.all("arguments/1/-1/body/:expression_statement/0").flatMap((one) => columnsOf(one, name));
    if (verb === "table") return columns;
    const { line, endLine } = call;
    return [{ name, kind: "table", line, endLine, export: "named", signature: `table ${name}` }, ...columns];
  });
}

/** The first call of `$table->string('name')->nullable()` makes the column. */
function columnsOf(chain: TreeNode, parent: string): CodeSymbol[] {
  let call = chain;
  for (let inner = call.one(":member_call_expression"); inner; inner = call.one(":member_call_expression"))
    call = inner;
  const type = call.one("name")?.text ?? "";
  if (call.one("object")?.type !== "variable_name" || NO_COLUMN.test(type)) return [];
  const given = stringOf(call.one("arguments/0/-1"));
  return (given ? [given] : (IMPLIED.get(type) ?? [])).map((name) => ({
    name,
    parent,
    kind: "property",
    line: call.line,
    export: "named",
    signature: `${parent}.${name} ${type}`,
  }));
}
