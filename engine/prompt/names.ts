// The words of a prompt that may name something in the repo: a symbol, a file or a route.

const MAX_NAMES = 6;
const MAX_PATHS = 100;
/** `a.b`, `a_b`, `aB`, `AaB`, `a()`, `a.ts:12` or anything in backticks. */
const CODE = /`([^`\s]{2,120})`|([\w./-]+\.\w+:[\w.]*\w)|(#?[A-Za-z_$][\w$]*(?:(?:\.#?|::)[A-Za-z_$][\w$]*)*)(\(\))?/g;
const LOOKS_LIKE_CODE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_|\w[.:]+#?\w/;
/** A plain word is taken for a name only where a name is called for. */
const BEFORE_NAME =
  /\b(?:(?:callers?|sites?|uses?|usages?|references?|tests?|calls|implement(?:ations|[eo]rs)|sub(?:classes|types)) (?:of|to|for)|(?:who|what) (?:calls|uses)|implements?|extends?|subclass(?:es)?|overrides?|tests cover|rename|function|method|class|where is|does|from|gets? to|reach(?:es)?)\s+$/i;
/** A capital marks a name from further off, as in "implements the store Driver", and so does a kind after it. */
const ARTICLE = /\b(?:the|an?|our) (?:[a-z]+ )?$/;
const KIND_AFTER = /^ (?:interface|trait|protocol|(?:base )?class|type|struct)\b/;

export interface WrittenName {
  name: string;
  /** It looks like an English word, and only its place in the sentence suggests a name. */
  isPlain: boolean;
}

export function symbolNamesIn(text: string, { isAlone = false, takesPlainWords = false }): WrittenName[] {
  const names = new Map<string, boolean>();
  for (const { 1: quoted, 2: place, 3: word = "", 4: called, index } of text.matchAll(CODE)) {
    if (quoted || place || isAlone || called || LOOKS_LIKE_CODE.test(word)) names.set(quoted ?? place ?? word, false);
    else if (takesPlainWords && isCalledFor(word, text.slice(0, index), text.slice(index + word.length)))
      names.set(word, true);
  }
  return [...names].slice(0, MAX_NAMES).map(([name, isPlain]) => ({ name, isPlain }));
}

function isCalledFor(word: string, before: string, after: string): boolean {
  if (/^[A-Z][a-z]\w/.test(word) && before)
    return KIND_AFTER.test(after) || BEFORE_NAME.test(before.replace(ARTICLE, ""));
  return word.length > 3 && BEFORE_NAME.test(before);
}

/** `POST /orders/42`, or a URL. */
export function requestIn(text: string): string | undefined {
  return /(?:\b(?:GET|POST|PUT|PATCH|DELETE)\s+)?(?:https?:\/\/[^\s/]+|(?<![\w.]))\/[\w{}:<>./?=&%-]*[\w}>/]/.exec(
    text,
  )?.[0];
}

/** Anything that looks like a file's name or path. Most are not, and then match no mapped file. */
export function pathsIn(prompt: string): string[] {
  const enclosed = prompt.match(/(?<=["`])[^"`\n]{1,300}(?=["`])/g) ?? [];
  const words = prompt.split(/[\s"'`<>,;:#]+/).filter((word) => word.length <= 300);
  // Out of markdown, a compiler's `a.ts(12,3)`, or a script that puts no spaces between words.
  const bare = words.flatMap((word) => word.match(/[\w./\\@-]+/g) ?? []);
  const names = [...enclosed, ...words, ...bare].map((word) =>
    word
      .replace(/^[@([]|[.)\]!?]{1,3}$/g, "")
      .replaceAll("\\", "/")
      .replace(/^\.\//, ""),
  );
  return [...new Set(names.filter((name) => /[^.]\.\w{1,8}$/.test(name)))].slice(0, MAX_PATHS);
}
