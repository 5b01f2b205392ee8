// Hides secrets in text that is about to be printed or mapped. It reads no language's grammar, so it also covers
// comments, docs, config files and the languages that users add.

import { matchAt } from "../text.ts";
import { type Literal, literalsFrom } from "./literals.ts";
import { looksRandom, NAME_HINT, SECRET_FORMS, secrecyOf, wordsIn } from "./signs.ts";

export const MASK = "…";

type Span = [start: number, end: number];

const ENV_FILE = /(?:^|[/.])env(?:rc)?$|(?:^|\/)\.env[.-][^/]*$/;
/** Files in which a value needs no quotes. */
const SETTINGS_FILE =
  /\.(?:ya?ml|properties|ini|cfg|conf|cnf|toml|tfvars|sh|bash|zsh|md|mdx|rst|txt|http)$|(?:^|\/)(?:Dockerfile[^/]*|Makefile|\.\w+rc|[^./]+)$/;
const ENV_VALUE = /^[ \t#]*(?:export +)?[\w.-]+[ \t]*[=:][ \t]*("[^"]*"|'[^']*'|\S.*)/dgm;

const NAME_START = /[\w$-]*$/;
const NAME_END = /[\w$-]*/y;
/** What stands between a name and its value. Before the sign there may be a type, brackets or C#'s accessors. */
const GIVES =
  /["'`]?[\])]?[?!]?(?:\(\)|\[\d*\]| \{ get;[\w ;]*\}| +[\w.*[\]]+(?= +=[^=]))?[ \t]*(?<sign>[!=]==?|:=|=>|->|(?:\|\||\?\?)=?|or\b|=|:(?!:))[ \t]*/y;
/** The name is itself a string, or a setter's, and its value comes next: `("API_KEY", "x")`, `key="ApiKey" value="x"`. */
const PRECEDES = /["'], *(?:default *= *)?|["']?\s+value["']? *[=:] *|["'],\s*["']value["']: *| +(?=["'])|\((?=["'])/y;
const ELEMENT_TEXT = />([^<>\n]+)<\//dy;
const BARE_VALUE = /(?![|>][+-]?\s*$)[^\s"'#[{(].*?(?= #|[ \t]*$)/my;
const BLOCK_VALUE = /[|>][+-]?\n( +)(.*(?:\n\1.*)*)/dy;
/** As in a connection string, a query string or a command line. */
const VALUE_IN_STRING = /[^\s"'`;&,)\\]+/y;
const NUMBER = /\d{4,}\b/y;

/** A value that is filled in from elsewhere, or that holds nothing. */
const PLACEHOLDER =
  /^(?:(?:Bearer|Basic|Token) )?(?:\W*|[$#]?\{.*\}|\$\w+|\$\(.*|%\w+%|%\(?\w*\)?s|<[\w -]+>|null|none|nil|undefined|true|false|string)$/is;
const LOOKUP = /^(?:get|getenv|env|environ|config|fetch|read|require|lookup|var|header|param|query|cookie)$/;
/** Such a call gives back the text that it was given, in another type. */
const WRAPPER = /(?:^|[.:])(?:literal|secret\w*|str|string|from|bytes?|encode|\w+decode|atob|some|hash\w*)$/i;
const ENCODING = /^(?:utf-?8|ascii|hex|base64|sha\d+)$/i;
/** A shorter token is a lexer's. */
const MIN_TOKEN = 6;

/** The text with `…` for each secret. Every line keeps its number. */
export function maskSecrets(text: string, path = "file.source"): string {
  const spans = ENV_FILE.test(path) ? spansOf(ENV_VALUE, text) : namedSecrets(text, SETTINGS_FILE.test(path));
  let masked = "";
  let done = 0;
  const all = spans.concat(SECRET_FORMS.flatMap((form) => spansOf(form, text)));
  for (const [start, end] of all.sort((a, b) => a[0] - b[0])) {
    if (end <= done) continue;
    const secret = text.slice(Math.max(start, done), end);
    masked += text.slice(done, Math.max(start, done)) + secret.replace(/\S.*/g, MASK);
    done = end;
  }
  return masked + text.slice(done);
}

const spansOf = (pattern: RegExp, text: string): Span[] =>
  Array.from(text.matchAll(pattern), ({ indices }) => indices?.[1] as Span);

function namedSecrets(text: string, takesBareValues: boolean): Span[] {
  const spans: Span[] = [];
  let end = 0;
  for (const { index } of text.matchAll(NAME_HINT)) {
    if (index < end) continue;
    const start = index - (NAME_START.exec(text.slice(Math.max(0, index - 80), index))?.[0].length ?? 0);
    end = index + (matchAt(NAME_END, text, index)?.[0].length ?? 0);
    const name = text.slice(start, end);
    const secrecy = secrecyOf(name);
    if (!secrecy) continue;
    const { values, isCompared } = valuesGiven(text, [start, end], takesBareValues);
    // A lexer compares its `token` with plain words all the time.
    const isSure = secrecy === "surely" && !(isCompared && /^token$/i.test(name));
    for (const span of values) {
      const value = text.slice(...span);
      if (PLACEHOLDER.test(value) || (value.length < MIN_TOKEN && /token$/i.test(name))) continue;
      if (isSure ? !describes(name, value) : looksRandom(value)) spans.push(span);
    }
  }
  return spans;
}

/** The literals that the text gives to the name that stands at `span`. */
function valuesGiven(text: string, [start, end]: Span, takesBareValues: boolean) {
  const line = text.slice(Math.max(0, start - 300), start).replace(/^.*\n/s, "");
  const element = line.endsWith("<") ? matchAt(ELEMENT_TEXT, text, end)?.indices?.[1] : undefined;
  if (element) return { values: [element] };

  const gives = matchAt(GIVES, text, end);
  const link = gives ?? (precedesValue(line, text.slice(start, end + 1)) ? matchAt(PRECEDES, text, end) : null);
  if (!link) return { values: [] };
  const at = end + link[0].length;
  const spanOf = (pattern: RegExp): Span | undefined => {
    const found = matchAt(pattern, text, at);
    return found ? (found.indices?.[2] ?? [at, at + found[0].length]) : undefined;
  };
  const isInString = !/^["'`]/.test(link[0]) && hasOpenQuote(line);
  if (isInString && link[0] === "=") return { values: [spanOf(VALUE_IN_STRING) ?? spanOfQuoted(text, at)] };
  // Here the next quote closes the string that the name stands in, as in `"Bad token: " + token`.
  if (isInString && matchAt(/["'`](?:[\s,;)+.\]]|$)/y, text, at)) return { values: [] };

  const isBare = takesBareValues || (link[0] === "=" && /^\s*(?:#|\/\/|\*|export )/.test(line));
  const isCount = /token/i.test(text.slice(start, end));
  const bare = isBare ? (spanOf(BLOCK_VALUE) ?? spanOf(BARE_VALUE)) : isCount ? undefined : spanOf(NUMBER);
  const literals = literalsFrom(text, at).filter((literal) => isValue(literal, text.slice(literal.start, literal.end)));
  return {
    values: bare ? [bare] : literals.map(({ start, end }): Span => [start, end]),
    isCompared: /^[!=]=/.test(gives?.groups?.sign ?? ""),
  };
}

function spanOfQuoted(text: string, at: number): Span {
  return matchAt(/\\?["']([^\s"'\\+,)]+)\\?["']/dy, text, at)?.indices?.[1] ?? [at, at];
}

/**
 * Whether a name without a sign after it may still have a value there. Not so for each name of a list of fields.
 * @param name With the character after it.
 */
function precedesValue(line: string, name: string): boolean {
  if (name.endsWith("(")) return /^(?:set|with)/i.test(name) || line.endsWith(".");
  return /(?:(?:get|set|put|add|env|config|define|fetch)\w*\(\s*["'][\w.:]*|(?:name|key)["']? *[=:] *["']?[\w.:]*|(?:#define|ENV|IDENTIFIED BY|WITH) +)$/i.test(
    line,
  );
}

function hasOpenQuote(line: string): boolean {
  return /["'`]/.test(line.replace(/"(?:[^"\\]|\\.)*"|`[^`]*`|\w{3}'|'(?:[^'\\]|\\.)*'/g, ""));
}

/** Whether a literal is the value, or a part of it. In `token = cookies.get("session")` it only says where to look. */
function isValue({ within }: Literal, text: string): boolean {
  if (!within) return true;
  if (ENCODING.test(text)) return false;
  if (WRAPPER.test(within.callee)) return true;
  const isLookup = within.bracket === "[" || wordsIn(within.callee).some((word) => LOOKUP.test(word));
  if (isLookup) return !within.isFirst;
  return /\d/.test(text) && !/[\s/{%]/.test(text);
}

/** A label or a message that speaks of the secret: `PASSWORD = "password"`, `BAD_TOKEN = "The token has expired"`. */
function describes(name: string, value: string): boolean {
  const nameWords = wordsIn(name);
  const valueWords = wordsIn(value);
  if (valueWords.length > 0 && valueWords.every((word) => nameWords.includes(word))) return true;
  return /^[A-Z][a-z]+ [\p{L} .,'!?]+$/u.test(value) && valueWords.includes(nameWords.at(-1) ?? "");
}
