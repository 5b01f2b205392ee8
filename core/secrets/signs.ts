// What marks a name as a secret's, and a text as a secret whatever its name.

/** A name that has none of these is no secret's. Searching for them spares splitting every name into words. */
export const NAME_HINT = /token|secret|pass|pw|key|cred|salt|auth|webhook/gi;

const SECRET_WORD = /^(?:token|secrets?|pass(?:words?|wd|phrase|code)?|pwd?|salt|authorization|(?:api|secret)keys?)$/;
/** `key` is an everyday word, and `tokens` are usually a lexer's, unless one of these stands before them. */
const OWNER_WORD =
  /^(?:api|secret|private|priv|access|signing|encryption|auth|client|master|licen[cs]e|app|hmac|jwt|admin|consumer|subscription|account)$/;
const OWNED_WORD = /^(?:keys?|tokens)$/;
/** These say which secret it is, or how it is written: `SECRET_KEY_BASE`, `tokenProd`. */
const TRAILING_WORD =
  /^(?:\d+|v|base|b|hex|value|str|string|bytes|pem|hash|prod|production|live|dev|test|staging|default|fallbacks?|old|new)$/;
/** A setting whose name goes on to say whose secret it is: `DB_PASSWORD_PRIMARY`, `API_KEY_STRIPE`. */
const QUALIFIED_SECRET = /(?:^|_)(?:PASSWORD|SECRET|(?:API|PRIVATE)_?KEY|(?:API|AUTH|ACCESS)_TOKEN)_[A-Z\d_]+$/;
const ABOUT_A_SECRET =
  /_(?:UR[IL]|PATH|FILE|DIR|ROUTE|FIELD|LABEL|NAME|ID|TYPE|HEADER|PARAM|PREFIX|ENV|VAR|REGEX|PATTERN|ERROR|MESSAGE|TEMPLATE|LENGTH|TTL|TIMEOUT|EXPIRY|HASHERS|VALIDATORS)(?:_|$)/;
const RELATED_WORD = /^(?:keys?|tokens|auth|creds?|credentials?|webhook)$/;

/**
 * `surely`: any literal that is given to the name is a secret, as with `DB_PASSWORD`.
 * `perhaps`: only one that looks random is, which tells `STRIPE_KEY` from `STORAGE_KEY = "theme"`.
 */
export function secrecyOf(name: string): "surely" | "perhaps" | undefined {
  const words = wordsIn(name);
  const subject = words.findLastIndex((word) => !TRAILING_WORD.test(word));
  const last = words[subject] ?? "";
  const isOwned = OWNED_WORD.test(last) && OWNER_WORD.test(words[subject - 1] ?? "");
  // Without the capitals that part its words, `PGPASSWORD` or `authtoken` is one word.
  if (SECRET_WORD.test(last) || isOwned || /.(?:password|token|secret)$/.test(last)) return "surely";
  if (QUALIFIED_SECRET.test(name) && !ABOUT_A_SECRET.test(name)) return "surely";
  return words.some((word) => SECRET_WORD.test(word) || RELATED_WORD.test(word)) ? "perhaps" : undefined;
}

export function wordsIn(name: string): string[] {
  return name.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g)?.map((word) => word.toLowerCase()) ?? [];
}

/** Whether a text has a long run that no person would write: letters and digits that keep taking turns. */
export function looksRandom(text: string): boolean {
  const runs = text.match(/[A-Za-z\d+=]{12,}|[\da-f]{8}-[\da-f-]{27}/gi) ?? [];
  return runs.some((run) => (run.match(/\d[A-Za-z]|[A-Za-z]\d/g)?.length ?? 0) >= 3);
}

/** Each finds a secret by its own form, which is the pattern's first group. */
export const SECRET_FORMS: readonly RegExp[] = [
  // The password in an address: the usual kind, that of Go's MySQL driver, and Sentry's.
  /:\/\/[^\s/:@"'`]{0,100}:(?!\d+(?:[/?"'`\s]|$)|[$%]?[{(<]|%s@|\$\w+@)([^\s"'`]{1,200})@(?=[\w[${%])/dg,
  /@(?:tcp|unix)(?<=["'`=\s]\w{1,60}:(?![$%{])([^\s"'`@]{1,200})@\w+)\(/dg,
  /:\/\/([\da-f]{32})@/dg,
  // The default of a variable: `${DB_PASSWORD:-…}`.
  /\$\{[\w.-]{0,60}(?:password|secret|token|api[_.-]?key):-?([^\s{}$?]{1,200})\}/dgi,
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----((?=[^-]{40})(?:[^-]|-(?!----)){40,10000})/dg,
  /\b(?:Bearer|Basic) ((?=[\w.~+/-]{0,200}\d)[\w.~+/=-]{16,})/dg,
  /\bhooks\.slack\.com\/services\/([\w/]{20,})/dg,
  // Keys whose makers give them a prefix so that they can be found, and JSON web tokens.
  /\b((?:[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|npm_|hf_|sk-|AIza|SG\.)(?=[\w.-]{0,100}\d)(?=[\w.-]{0,100}[A-Z])[\w.-]{16,}|(?:AKIA|ASIA)[A-Z\d]{16}\b|eyJ[\w-]{10,2000}\.eyJ[\w-]{10,4000}\.[\w-]*)/dg,
];
