// Finds the values that a text gives to a name, in any of the ways that code and settings have for that.
import { matchAt } from "../text.ts";
import { expressionAt, type Literal } from "./literals.ts";
import { wordsIn } from "./signs.ts";

export type Span = [start: number, end: number];

/** A name in its text. */
export interface Named {
  text: string;
  start: number;
  end: number;
  /** In this kind of file a value needs no quotes. */
  takesBareValues: boolean;
}

/** What stands between a name and its value. Before the sign there may be a type, brackets or C#'s accessors. */
const GIVES =
  /["'`]?[\])]?[?!]?(?:\(\)|\[\d*\]| \{ get;[\w ;]*\}| +[\w.*[\]]+(?= +=[^=]))?[ \t]*(?<sign>[!=]==?|:=|=>|->|(?:\|\||\?\?)=?|or\b|=|:(?!:))[ \t]*/y;
/** The name is itself a string, or a setter's, and its value comes next: `("API_KEY", "x")`, `key="ApiKey" value="x"`. */
const PRECEDES = /["'], *(?:default *= *)?|["']?\s+value["']? *[=:] *|["'],\s*["']value["']: *| +(?=["'])|\((?=["'])/y;
const ELEMENT_TEXT = />([^<>\n]+)<\//dy;
/** The rest of `user, password = …`, or of Go's `:=`. */
const TUPLE_END = /(?:, *[\w.]+)* *:?=(?!=) */y;
const TUPLE_START = /^\s*(?:const |var )?((?:[\w.]+, *)*)$/;
/** On the name's line, or alone on the next. */
const BARE_VALUE = /(?:\r?\n +(?![^\n]*[:=]|- ))?([^\s"'#[{(|>*]\S*(?: [^\s#]\S*)*)/dy;
const BLOCK_VALUE = /[|>][+-]?\n(?= +)((?: +.*\n?)+)/dy;
/** As in a connection string, a query string or a command line. */
const VALUE_IN_STRING = /(?:\\?["'](?=[^\s"'\\+,)]+\\?["']))?([^\s"'`;&,)\\]+)/dy;
const NUMBER = /(\d{4,})\b/dy;
/** After a colon these start a statement, as in `if not token: return "none"`. */
const STATEMENT = /(?:return|raise|throw|yield)\b/y;

const LOOKUP = /^(?:get|getenv|env|environ|config|fetch|read|require|lookup|var|header|param|query|cookie)$/;
/** Such a call gives back the text that it was given, in another type. */
const WRAPPER = /(?:^|[.:])(?:literal|secret\w*|str|string|from|bytes?|encode|\w+decode|atob|some|hash\w*)$/i;
const ENCODING = /^(?:utf-?8|ascii|hex|base64|sha\d+)$/i;

export function valuesGiven(named: Named): { values: Span[]; isCompared?: boolean } {
  const { text, start, end } = named;
  const name = text.slice(start, end);
  const line = text.slice(Math.max(0, start - 300), start).replace(/^.*\n/s, "");
  const spansAt = (at: number, ...patterns: RegExp[]) =>
    patterns.flatMap((pattern) => matchAt(pattern, text, at)?.indices?.slice(1, 2) ?? []).slice(0, 1) as Span[];
  if (line.endsWith("<") && text[end] === ">") return { values: spansAt(end, ELEMENT_TEXT) };
  if (name.startsWith("--") && text[end] === " " && text[end + 1] !== "-")
    return { values: spansAt(end + 1, VALUE_IN_STRING) };
  if (/^\s*ENV +$/.test(line) && matchAt(/ [^\s"'=]/y, text, end)) return { values: spansAt(end + 1, BARE_VALUE) };
  const inTuple = valueInTuple(named, line);
  if (inTuple) return { values: inTuple };

  const gives = matchAt(GIVES, text, end);
  const link = gives ?? (precedesValue(line, text.slice(start, end + 1)) ? matchAt(PRECEDES, text, end) : null);
  if (!link) return { values: [] };
  const sign = gives?.groups?.sign ?? "";
  const at = end + link[0].length;
  if (!/^["'`]/.test(link[0]) && hasOpenQuote(line)) {
    // The value must end inside the string. `"Bad token: " + token` has none.
    return { values: link[0] === "=" || /["'\\]/.test(text[at] ?? "") ? spansAt(at, VALUE_IN_STRING) : [] };
  }
  const isTernary = link[0].startsWith(" ") && line.endsWith("? ");
  if (line.endsWith("typeof ") || (sign === ":" && (isTernary || matchAt(STATEMENT, text, at)))) return { values: [] };

  const { literals } = expressionAt(text, at);
  if (/^[!=]=/.test(sign))
    return {
      values: spansOf(
        text,
        literals.filter((one) => one.start <= at + 2),
        name,
      ),
      isCompared: true,
    };
  const isBare = named.takesBareValues || (link[0] === "=" && /^\s*(?:#|\/\/|\*|export )/.test(line));
  // A number that is given to a token counts them.
  const bare = isBare ? spansAt(at, BLOCK_VALUE, BARE_VALUE) : /token/i.test(name) ? [] : spansAt(at, NUMBER);
  return { values: bare.length > 0 ? bare : spansOf(text, literals, name) };
}

/** `undefined` unless the name is one of several that are assigned at once. */
function valueInTuple({ text, start, end }: Named, line: string): Span[] | undefined {
  const before = TUPLE_START.exec(line)?.[1];
  const after = before === undefined ? undefined : matchAt(TUPLE_END, text, end)?.[0];
  // With no spaces round the sign, it is a keyword argument on a line of its own.
  if (!after?.includes(" =") && !after?.includes(":=")) return undefined;
  const commas = `${before}`.split(",").length - 1;
  if (commas === 0 && !after.includes(",")) return undefined;
  let expression = expressionAt(text, end + after.length + Number(text[end + after.length] === "("));
  for (let skipped = 0; skipped < commas; skipped++) {
    if (text[expression.end] !== ",") return [];
    expression = expressionAt(text, expression.end + 1);
  }
  return spansOf(text, expression.literals, text.slice(start, end));
}

/**
 * Whether a name without a sign after it may still have a value there. Not so for each name of a list of fields.
 * @param name With the character after it.
 */
function precedesValue(line: string, name: string): boolean {
  if (name.endsWith("(")) return /^(?:set|with)/i.test(name) || line.endsWith(".");
  return /(?:(?:get|set|put|add|env|config|define|fetch|string)\w*\(\s*["'][\w.:]*|(?:name|key)["']? *[=:] *["']?[\w.:]*|(?:#define|ENV|IDENTIFIED BY|WITH) +)$/i.test(
    line,
  );
}

function hasOpenQuote(line: string): boolean {
  return /["'`]/.test(line.replace(/"(?:[^"\\]|\\.)*"|`[^`]*`|\w{3}'|'(?:[^'\\]|\\.)*'/g, ""));
}

const spansOf = (text: string, literals: Literal[], name: string): Span[] =>
  literals.filter((literal) => isValue(text, literal, name)).map(({ start, end }) => [start, end]);

/** Whether a literal is the value, or a part of it. In `token = cookies.get("session")` it only says where to look. */
function isValue(text: string, { start, end, within }: Literal, name: string): boolean {
  const value = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 12), start - 1);
  // One of a type's choices: `token: "access" | "refresh"`.
  if (/^[a-z_-]+$/.test(value) && (/[^|]\| $/.test(before) || text.startsWith(" | ", end + 1))) return false;
  if (!within || /default *= *$/.test(before)) return true;
  if (ENCODING.test(value)) return false;
  if (within.bracket === "{" && /s$/i.test(name)) return /: *$/.test(before);
  if (WRAPPER.test(within.callee)) return true;
  const isLookup = within.bracket === "[" || wordsIn(within.callee).some((word) => LOOKUP.test(word));
  if (isLookup) return !within.isFirst;
  return /\d/.test(value) && !/[\s/{%]/.test(value);
}
