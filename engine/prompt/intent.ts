// What a prompt asks for, as far as its wording shows.
import { FILLER, STEERING } from "./vocabulary.ts";

/** In a longer text, such as a bug report, a name or a phrase is only evidence, and ranking weighs it against the rest. */
const MAX_DIRECT_WORDS = 60;
/** A character of the same sentence. The dot of `Cart.total` ends none. */
const IN_SENTENCE = String.raw`(?:[^.?]|\.(?=\S))`;
const ASKS_FOR_USES = new RegExp(
  String.raw`\b(?:call(?:ers?|[ -]?sites?)|usages?|uses? of|references?|renam\w+|signature|(?:who|what|where|which)\b${IN_SENTENCE}{0,40}\b(?:calls?|called|uses?|used|depends?)|(?:every|all)\b${IN_SENTENCE}{0,30}\b(?:calls?|uses?|places?)|(?:is|are) \S+ (?:still |ever )?(?:used|called)|unused|(?:what|which) tests|what (?:would |will |could )?breaks? if)\b`,
  "i",
);
const ASKS_FOR_FLOW = new RegExp(
  String.raw`\b(?:how (?:do|does|is|are|did)\b${IN_SENTENCE}{0,120}\b(?:gets? (?:from|to)|reach\w*|ends? up|leads? to|flows?|triggers?|calls?|called|handled?|works?)|what happens|trace|flow|call (?:chain|path)|walk me through|path from)\b`,
  "i",
);
/** In "delete the old files in `cleanUp`" it is not the symbol that is to go. */
const ASKS_TO_REMOVE =
  /\b(?:[Rr]emove|[Dd]elete) (?:(?:the|old) )*(?:`|(?:function|method|class) |\w+(?:[._]\w|[A-Z]))/;
/** Its verb follows its subject in "what does A call", which asks the opposite of "what calls A". */
const ASKS_FOR_CALLEES = /\b(?:what|which \w+) (?:does|do) \S+ call\b/i;
const ASKS_FOR_SUBTYPES =
  /\b(?:implementations|implementors|implementers|subclasses|subtypes|overrides) of\b|\b(?:who|what|which|all|every)\b[\w ]{0,30}\b(?:implements?|extends?|inherits?|derives?|overrides?)\b/i;
const THE_REPO = "(?:this|the) (?:project|repo|repository|code ?base|app|application|library|package)";
const ASKS_FOR_OVERVIEW = new RegExp(
  String.raw`\b(?:what(?:'s| is| does) ${THE_REPO}(?: do| about| for|\W*$)|(?:overview|tour|architecture|structure|layout|summary) of ${THE_REPO}|(?:explain|describe|summari[sz]e) ${THE_REPO}\W*(?:to me\W*)?$|how (?:is|'s) (?:${THE_REPO}|the (?:source )?code|everything) (?:organi[sz]ed|structured|laid out)|how (?:${THE_REPO}|the code) is (?:organi[sz]ed|structured|laid out)|(?:main|key|major) (?:components|parts|modules|packages) (?:of|in) ${THE_REPO}|(?:project|repo|code ?base) (?:overview|tour)|where (?:do|should) i start)`,
  "i",
);
/** It stands just before the file's name. After it, as in "what does a.ts import", the question is the reverse. */
const ASKS_FOR_DEPENDENTS =
  /\b(?:(?:who|what|which \w+) (?:else )?(?:imports?|uses?|depends? on|relies on)|(?:dependents|importers|users) of|(?:what|which) tests|breaks? if|impact of|safe to (?:delete|remove))\b(?: \w+){0,4} [`"]?$/i;
/** Whoever is to write tests for something needs that thing, and not the tests of other things. */
const ASKS_TO_WRITE_TESTS = /\b(?:write|add|create)\b[\w ]{0,30}?\b(?:tests?|specs?) (?:for|of|to)\b/i;
const SPEAKS_OF_CODE =
  /\b(?:code|functions?|methods?|class(?:es)?|modules?|endpoints?|handlers?|components?|bugs?|errors?|exceptions?|implemented|defined)\b/i;

/** What a short prompt asks to be told. A long one asks for none of these. */
export interface Intent {
  isShort: boolean;
  uses: boolean;
  flow: boolean;
  subtypes: boolean;
  overview: boolean;
}

export function intentOf(text: string): Intent {
  const isShort = text.split(/\s+/).length <= MAX_DIRECT_WORDS;
  const asks = (pattern: RegExp) => isShort && pattern.test(text);
  return {
    isShort,
    uses: !asks(ASKS_FOR_CALLEES) && (asks(ASKS_FOR_USES) || asks(ASKS_TO_REMOVE)),
    flow: asks(ASKS_FOR_CALLEES) || asks(ASKS_FOR_FLOW),
    subtypes: asks(ASKS_FOR_SUBTYPES),
    overview: asks(ASKS_FOR_OVERVIEW),
  };
}

/** @param before The prompt up to a file's name. */
export const asksForDependents = (before: string): boolean => ASKS_FOR_DEPENDENTS.test(before);

/** As in "Fix it, with a test", which says nothing of where to look. */
const TESTS_AS_WELL =
  /(?:, with|\b(?:and|please|then) (?:add|write|include)|(?<=[.!] )add) (?:an? |some )?(?:regression |unit )?tests?\b/gi;

export const asksToWriteTests = (text: string): boolean => ASKS_TO_WRITE_TESTS.test(text);
export const withoutTestRequest = (text: string): string =>
  text.replace(ASKS_TO_WRITE_TESTS, "").replace(TESTS_AS_WELL, "").trim() || text;
export const speaksOfCode = (text: string): boolean => SPEAKS_OF_CODE.test(text);
export const isQuestion = (text: string): boolean => /\b(?:how|where|explain|why|who|what)\b/i.test(text);

/** Whether the prompt wants tests above other files, takes them as well, or has no word of them. */
export function stanceOnTests(text: string): "wants" | "allows" | undefined {
  if (/\b(?:tests|specs|(?:test|spec) (?:for|of|that))\b/i.test(text)) return "wants";
  return /(?:\b|_)(?:test|spec)(?:\b|_)/i.test(text) || /[a-z]Tests?\b/.test(text) ? "allows" : undefined;
}

/** True of `next` and of `commit and push`. */
export const onlySteers = (text: string): boolean =>
  text
    .toLowerCase()
    .split(/[\s,?!]+|\.$/)
    .every((word) => word === "" || FILLER.has(word) || STEERING.includes(word));

/** "What columns does memo have?" */
export const asksForColumns = (text: string): boolean =>
  /\b(?:what|which|list|show)(?: are| me)?(?: the)? columns\b|\btable(?:'s)? (?:columns|schema)\b/i.test(text);
