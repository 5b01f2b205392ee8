// Prints declarations without their values. An argument of a call counts as a value, wherever the call stands.
import { type Cut, isPlainName, routeText, type SyntaxNode, spliced } from "orchestration-kit/kits";

const VALUE_HOLDERS = ["default_parameter", "typed_default_parameter", "keyword_argument", "call"];
/** The first argument of these is a route or a name. That of any other decorator may be a secret. */
const TAKES_ROUTE = /(?:^|[._])(?:route|get|post|put|patch|delete|head|options|websocket)$/;
const TAKES_NAME = /(?:^|\.)(?:command|group|patch)$/;
const TAKES_FLAGS = /(?:^|[._])(?:option|argument)$/;
const STRING = /("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')/.source;
const LITERAL = new RegExp(String.raw`\bLiteral\[((?:${STRING}|[^\]"'])*)\]`, "g");
const LONE_DEFAULT = new RegExp(String.raw`\bLiteral\[\w?${STRING}\](?= = …)`, "g");
/** A string that `Annotated` attaches to a type. The choices of a `Literal` match too, so that they can be kept. */
const NOTE = new RegExp(`${LITERAL.source}|(?<=, ?)[a-zA-Z]{0,2}${STRING}+`, "g");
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
  const text = joined(spliced(source, { startIndex, endIndex }, cuts));
  const shown = text.includes("Annotated[") ? text.replace(NOTE, (found, choices) => (choices ? found : "…")) : text;
  return shown.includes("Literal[") ? shown.replace(LONE_DEFAULT, "Literal[…]") : shown;
}

/** A variable's literal type would give its value away. A choice does not, so it stays, except for a constant. */
export function withoutLiterals(type: string, isConstant: boolean): string {
  return type.replace(LITERAL, (whole, list: string) => {
    const isChoice = /,\s*\S/.test(list.replace(new RegExp(STRING, "g"), "0"));
    return isChoice && !isConstant ? whole : "Literal[…]";
  });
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

  const name = print(callee).replace(/\[.*\]/, "[…]");
  const all = expression.childForFieldName("arguments")?.namedChildren ?? [];
  const shown = all
    .filter((argument, at) => isTelling(argument, name, at === 0))
    .map((argument) => spliced(source, argument));
  const list = [...shown, ...(shown.length < all.length ? ["…"] : [])].join(", ");
  return `${name}(${list.length > MAX_DECORATOR ? "…" : list})`;
}

/** Names, routes and command-line flags say what a function is for. Any other value may be a secret. */
function isTelling({ type, text }: SyntaxNode, decorator: string, isFirst: boolean): boolean {
  if (PLAIN_NAME.test(text) || /^methods\s*=\s*[[({](?:[\s,]*["'][A-Za-z]{3,7}["'])*[\s,]*[\])}]$/.test(text))
    return true;
  const [, keyword, value] = /^(?:(path|rule)\s*=\s*)?[rRfF]?["']([^"']*)["']$/.exec(text) ?? [];
  if (value === undefined) return false;
  if (TAKES_FLAGS.test(decorator)) return /^--?[a-z][\w-]*$/.test(value);
  if (!isFirst && !keyword) return false;
  if (TAKES_NAME.test(decorator) && type === "string" && isPlainName(value)) return true;
  return TAKES_ROUTE.test(decorator) && /^(?:[/{]|$)/.test(value) && routeText(value) === value;
}
