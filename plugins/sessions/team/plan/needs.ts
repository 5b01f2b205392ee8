// What a task says that it depends on. A dependency that goes unnoticed starts a task too early, so many forms count.
import { listItems, type Section, withoutLinks } from "./markdown.ts";
import { slug } from "./names.ts";

export interface Mention {
  phrase: string;
  /** It was stated as a dependency, and not in passing, so it has to name a task. */
  isStated: boolean;
}

/** These mean nothing else. The other keys are everyday words, and state a dependency only with a colon. */
const PHRASE = "depends[ _-]?on|blocked[ _-]by";
const KEY = `${PHRASE}|depends|dependenc(?:y|ies)|deps|prerequisites?|requires|needs|after`;
const LINE_START = "^[\\s>*_+(|#-]*";

const STATED = [
  new RegExp(`${LINE_START}(?:${KEY})[*_]*:[*_]*(.*)`, "i"),
  new RegExp(`${LINE_START}(?:${PHRASE})[*_]*\\s+(\\S+)\\s*$`, "i"),
  // In lower case, it may be the middle of a sentence that was wrapped there.
  new RegExp(`(?:${LINE_START}|[.!]\\s+[*_(]*)(?:Depends on|Blocked by)\\b[*_:]*(.*)`),
  new RegExp(`\\b(?:${PHRASE})[*_]*:[*_]*(.*)`, "i"),
  /^#+\s+dependencies\s*()$/i,
];
const IN_PASSING = new RegExp(`(?:${LINE_START}(?:${KEY})|\\b(?:this|it)(?: task)? (?:${PHRASE}))\\s(.*)`, "i");
const IN_TITLE = new RegExp(`\\s*(?:[([](?:${KEY}):?\\s+([^()[\\]]*)[)\\]]|\\s[–—-]\\s+(?:${PHRASE}):?\\s+(.*))$`, "i");
const NOTHING = /^(?:(?:none|nothing)(?:-.*)?|n-a|no-dependencies|)$/;
/** Tried in turn, since a title may itself hold a comma or an "and". */
const SEPARATORS = [/[,;]/, /\s(?:and|&|\+)\s/];

export const withoutNeeds = (title: string): string => withoutLinks(title).replace(IN_TITLE, "");

export function mentionsIn({ title, lines }: Section): Mention[] {
  const stated = (phrase: string) => ({ phrase: withoutLinks(phrase), isStated: true });
  const inTitle = IN_TITLE.exec(withoutLinks(title))?.slice(1).find(Boolean);
  const inBody = lines.flatMap(({ text, isProse }, at) => {
    if (at === 0 || !isProse) return [];
    const phrase = STATED.map((form) => form.exec(text)?.[1]).find((found) => found !== undefined);
    if (phrase !== undefined) return (phrase.trim() ? [phrase] : listItems(lines.slice(at + 1))).map(stated);
    const passing = IN_PASSING.exec(text)?.[1];
    return passing ? { phrase: withoutLinks(passing), isStated: false } : [];
  });
  return [...(inTitle ? [stated(inTitle)] : []), ...inBody];
}

/** The tasks that the words name, and the words that name none. */
export function resolve(phrase: string, find: (name: string) => string | undefined) {
  const found = [] as string[];
  const unknown = [] as string[];
  const visit = (part: string, [separator, ...finer]: RegExp[]) => {
    const plain = slug(part).replace(/^(?:and-)?(?:the-|tasks?-)?|-tasks?$/g, "");
    const name = find(slug(part)) ?? find(plain);
    if (name) found.push(name);
    else if (separator) for (const each of part.split(separator)) visit(each, finer);
    else if (!NOTHING.test(plain)) unknown.push(part.trim());
  };
  const whole = find(slug(phrase));
  if (whole) return { found: [whole], unknown };
  // A remark in brackets, after a dash or in a sentence of its own says why, and names nothing.
  const [list = ""] = phrase.replace(/\([^()]*\)/g, "").split(/(?<!\d)\.\s|\s[–—-]\s/);
  visit(list, SEPARATORS);
  return { found, unknown };
}
