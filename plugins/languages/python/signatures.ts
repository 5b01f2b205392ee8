// Prints declarations without their values. An argument of a call counts as a value, wherever the call stands.
import { type Cut, type SyntaxNode, spliced } from "orchestration-kit/kits";

const VALUE_HOLDERS = ["default_parameter", "typed_default_parameter", "keyword_argument", "call"];
const ROUTE = /(?:^|[._])(?:route|get|post|put|patch|delete|head|options|websocket|command)$/;
const PLAIN_NAME = /^[A-Za-z_\x80-\uffff][\w\x80-\uffff.]*$/;
const MAX_ALIAS = 300;
const MAX_DECORATOR = 120;

const cut = ({ startIndex, endIndex }: SyntaxNode, text: string): Cut => ({ startIndex, endIndex, text });
const joined = (line: string) => (line.includes("\\") ? line.replace(/ ?\\ /g, " ") : line);

/** The source from `startIndex` to `endIndex`, which lie in `node`, on one line. */
export function withoutValues(source: string, node: SyntaxNode, startIndex: number, endIndex: number): string {
  const code = source.slice(startIndex, endIndex);
  const mayHoldValues =
    code.includes("=") || code.lastIndexOf("(") > (node.type.endsWith("_definition") ? code.indexOf("(") : -1);
  const cuts = mayHoldValues ? node.descendantsOfType(VALUE_HOLDERS).flatMap(valueCut) : [];
  return joined(spliced(source, { startIndex, endIndex }, cuts));
}

function valueCut(holder: SyntaxNode): Cut | [] {
  const { type, endIndex } = holder;
  if (type === "call") {
    const values = holder.childForFieldName("arguments");
    return values && values.namedChildCount > 0 ? cut(values, "(…)") : [];
  }
  // `metaclass=ABCMeta` names a class, and is part of the design.
  if (type === "keyword_argument" && PLAIN_NAME.test(holder.childForFieldName("value")?.text ?? "")) return [];
  const kept = holder.childForFieldName(type === "typed_default_parameter" ? "type" : "name");
  return { startIndex: kept?.endIndex ?? holder.startIndex, endIndex, text: " = …" };
}

/** What a type alias stands for, unless that is too long to help. */
export const aliasText = (text: string): string => (text.length > MAX_ALIAS ? `${text.slice(0, MAX_ALIAS)}…` : text);

/** `app.route("/users", methods=["POST"])`, `receiver(post_save)`, `lru_cache(…)` */
export function decoratorText(source: string, statement: SyntaxNode): string {
  const expression = statement.firstNamedChild ?? statement;
  const callee = expression.type === "call" ? expression.childForFieldName("function") : null;
  const print = (node: SyntaxNode) => withoutValues(source, node, node.startIndex, node.endIndex);
  if (!callee) return print(expression).replace(/\[.*/, "[…]");

  const name = print(callee);
  const all = expression.childForFieldName("arguments")?.namedChildren ?? [];
  const shown = all
    .filter((argument, at) => isTelling(argument, at === 0 && ROUTE.test(name)))
    .map((argument) => spliced(source, argument));
  const list = [...shown, ...(shown.length < all.length ? ["…"] : [])].join(", ");
  return `${name}(${list.length > MAX_DECORATOR ? "…" : list})`;
}

/** Names, routes and command-line flags say what a function is for. Any other value may be a secret. */
function isTelling({ type, text }: SyntaxNode, isRoute: boolean): boolean {
  if (type === "string")
    return /^[rRfF]?["'](?:\/|--?[a-z][\w-]*["']$)/.test(text) || (isRoute && !text.includes("://"));
  return (
    PLAIN_NAME.test(text) ||
    /^(?:methods\s*=\s*[[({][\s"',A-Za-z]*[\])}]|(?:path|rule)\s*=\s*["']\/[^"']*["'])$/.test(text)
  );
}
