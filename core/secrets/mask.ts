// Hides secrets in text that is about to be printed or mapped. It reads no language's grammar, so it also covers
// comments, docs, config files and the languages that users add.

import { matchAt } from "../text.ts";
import { type Span, valuesGiven } from "./given.ts";
import { looksRandom, NAME_HINT, SECRET_FORMS, secrecyOf, wordsIn } from "./signs.ts";

const MASK = "…";

const ENV_FILE = /(?:^|[/.])env(?:rc)?$|(?:^|\/)\.env[.-][^/]*$/;
/** Files in which a value needs no quotes. */
const SETTINGS_FILE =
  /\.(?:ya?ml|properties|ini|cfg|conf|cnf|toml|tfvars|sh|bash|zsh|md|mdx|rst|txt|http)$|(?:^|\/)(?:Dockerfile[^/]*|Makefile|\.\w+rc|[^./]+)$/;
const ENV_VALUE = /^[ \t#]*(?:export +)?[\w.-]+[ \t]*[=:][ \t]*("[^"]*"|'[^']*'|\S.*)/dgm;

/** Files that hold only logins, in forms that give a password no name and sign. */
const LOGINS_FILE = /(?:^|\/)(?:[._]?netrc|\.?pgpass(?:\.conf)?|\.?htpasswd|\.vault[-_]pass\w*(?:\.txt)?)$/;

const NAME_START = /[\w$-]*$/;
const NAME_END = /[\w$-]*/y;

/** A value that is filled in from elsewhere, or that holds nothing. */
const PLACEHOLDER =
  /^(?:\W*|[$#]?\{.*\}|\$(?:[A-Z_]+|[a-z_]+)|\$\(.*|%\w+%|%\(?\w*\)?s|<[\w -]+>|null|NULL|[Nn]one|nil|undefined|[Tt]rue|[Ff]alse|string)$/s;
/** A route, or a word before what is filled in: `/auth/reset`, `Bearer ${token}`. */
const PATH_OR_TEMPLATE = /^(?:\/[a-z\d/:_.-]*|[A-Za-z -]*[$#]?\{[^{}]*\})$/;
/** A shorter token is a lexer's. */
const MIN_TOKEN = 6;

/** The text with `…` for each secret. Every line keeps its number. */
export function maskSecrets(text: string, path = "file.source"): string {
  if (LOGINS_FILE.test(path)) return text.replace(/\S.*/g, MASK);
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
    const { values, isCompared } = valuesGiven({ text, start, end, takesBareValues });
    // A lexer compares its `token` with plain words all the time.
    const isSure = secrecy === "surely" && !(isCompared && /^token$/i.test(name));
    for (const span of values) {
      const value = text.slice(...span);
      if (PLACEHOLDER.test(value) || PATH_OR_TEMPLATE.test(value) || (value.length < MIN_TOKEN && /token$/i.test(name)))
        continue;
      if (isSure ? !describes(name, value) : looksRandom(value)) spans.push(span);
    }
  }
  return spans;
}

/** A label or a message that speaks of the secret: `PASSWORD = "password"`, `BAD_TOKEN = "The token has expired"`. */
function describes(name: string, value: string): boolean {
  const nameWords = wordsIn(name);
  const valueWords = wordsIn(value);
  if (valueWords.length > 0 && valueWords.every((word) => nameWords.includes(word))) return true;
  return /^[A-Z][a-z]+ [\p{L} .,'!?]+$/u.test(value) && valueWords.includes(nameWords.at(-1) ?? "");
}
