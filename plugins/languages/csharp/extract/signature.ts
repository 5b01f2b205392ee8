// Prints parts of a declaration on one line, without comments or values.
import { routeText } from "orchestration-kit/kits";
import { setOf, type Tokens } from "./tokens.ts";

const MAX_REPEATED = 300;
const TIGHT_AFTER = setOf("( [ < .");
const TIGHT_BEFORE = setOf(") ] > , .");

/** Only these keep their arguments, since those of others may be secrets or test data. */
const ADDRESSES =
  /^(?:Route(?:Prefix)?|Http(?:Get|Post|Put|Patch|Delete|Head|Options)|AcceptVerbs|Area|ApiVersion|Authorize|Function(?:Name)?|Get|Post|Put|Patch|Delete|Table)$/;
/** The named arguments of those attributes that hold a route or a name. */
const NAMED_ADDRESSES = /^(?:\w*(?:name|template|route|path|version)|policy|roles|authenticationSchemes|schema)$/i;
/** These say nothing about what a declaration is for. */
const NOISE =
  /^(?:Produces|Swagger|Debugger|Suppress|UnconditionalSuppress|MethodImpl|EditorBrowsable|ExcludeFromCodeCoverage|GeneratedCode|CompilerGenerated|InlineData|MemberData|ClassData|MemberNotNull)/;
const STRING = /\$?"(?:[^"\\\n]|\\.){0,300}"(?!")|[$@]{1,2}"(?:[^"\n]|""){0,300}"/y;

const gapBefore = (tokens: Tokens, at: number): string =>
  tokens.text(at - 1) === "operator" ||
  (tokens.offset(at) > tokens.offset(at - 1) + tokens.text(at - 1).length &&
    !TIGHT_AFTER.has(tokens.text(at - 1)) &&
    !TIGHT_BEFORE.has(tokens.text(at)))
    ? " "
    : "";

/** Types, parameters and constraints. Attributes are left out, and a default is `= …`. */
export function print(tokens: Tokens, from: number, to: number): string {
  let line = "";
  let isTight = true;
  for (let at = from; at < to; ) {
    const text = tokens.text(at);
    if (text === "[" && tokens.isName(at + 1) && at > from && tokens.text(at - 1) !== "this") {
      at = tokens.next(at);
    } else if (text === "=") {
      line += " = …";
      while (at < to && tokens.text(at) !== "," && !isCloser(tokens, at)) {
        at = Math.max(tokens.next(at), tokens.argumentsEnd(at));
      }
    } else {
      line += (isTight ? "" : gapBefore(tokens, at)) + (text === "," ? ", " : text);
      isTight = text === "," || TIGHT_AFTER.has(text);
      at++;
    }
  }
  return line;
}

/** For what is repeated on many symbols, and so could make the map far larger than the source. */
export const clipped = (text: string): string =>
  text.length > MAX_REPEATED ? `${text.slice(0, MAX_REPEATED)}…` : text;

const isCloser = (tokens: Tokens, at: number) => tokens.partner(at) >= 0 && tokens.partner(at) < at;

/** The attribute lists from `from` to `to` as one, with a space after it: `[HttpGet("{id}"), Obsolete] `. */
export function printAttributes(tokens: Tokens, source: string, from: number, to: number): string {
  if (from === to) return "";
  const printed = new Set<string>();
  for (let open = from; open < to; open = tokens.next(open)) {
    const hasTarget = tokens.text(open + 2) === ":";
    if (hasTarget && tokens.text(open + 1) === "return") continue;
    for (const item of tokens.items(open + (hasTarget ? 3 : 1), tokens.partner(open))) {
      const end = tokens.nameEnd(item);
      if (end < 0) continue;
      const name = /\w*(?=`|$)/.exec(tokens.reference(item, end).slice(-100))?.[0].replace(/\BAttribute$/, "");
      if (!name || NOISE.test(name)) continue;
      const hasAddress = tokens.text(end) === "(" && ADDRESSES.test(name);
      printed.add(hasAddress ? name + printArguments(tokens, source, end, name) : name);
    }
  }
  return printed.size > 0 ? `[${[...printed].join(", ")}] ` : "";
}

function printArguments(tokens: Tokens, source: string, open: number, attribute: string): string {
  const starts = new Set(tokens.items(open + 1, tokens.partner(open)));
  let line = "";
  let printedTo = 0;
  let isShown = true;
  for (let at = open; at <= tokens.partner(open); at++) {
    if (tokens.offset(at) < printedTo) continue;
    if (starts.has(at)) {
      const isNamed = tokens.isName(at) && /^[=:]$/.test(tokens.text(at + 1));
      isShown = isNamed ? NAMED_ADDRESSES.test(tokens.name(at)) : at === open + 1 || attribute === "AcceptVerbs";
    }
    let text = tokens.text(at);
    if (text === '"' || text === "'") {
      STRING.lastIndex = tokens.offset(at);
      text = STRING.exec(source)?.[0] ?? "…";
      printedTo = tokens.offset(at) + text.length;
      text = text.replace(/(?<=").*(?="$)/, (value) => (isShown ? routeText(value) : undefined) ?? "…");
    }
    line += (at > open ? gapBefore(tokens, at) : "") + text;
  }
  return line;
}
