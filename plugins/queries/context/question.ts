// What a text asks for, as far as its wording shows.
import type { CodeMap, CommandContext } from "orchestration-kit";
import { type Located, lookUpTarget, passedOver, routesMatching } from "orchestration-kit/kits";

/** In a longer text, such as a bug report, a name is only evidence, and ranking weighs it against the rest. */
const MAX_DIRECT_WORDS = 60;
/** A name that more files declare points at none of them. */
const MAX_DECLARERS = 3;
const MAX_NAMES = 6;
const DATA = /^(?:property|constant|variable|field|member)$/;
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
/** `a.b`, `a_b`, `aB`, `AaB`, `a()`, `a.ts:12` or anything in backticks. */
const CODE = /`([^`\s]{2,120})`|([\w./-]+\.\w+:[\w.]*\w)|(#?[A-Za-z_$][\w$]*(?:(?:\.#?|::)[A-Za-z_$][\w$]*)*)(\(\))?/g;
const LOOKS_LIKE_CODE = /[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}|_|\w[.:]+#?\w/;
/** A plain word is taken for a name only where a name is called for. */
const BEFORE_NAME =
  /\b(?:(?:callers?|sites?|uses?|usages?|references?|tests?|calls|implementations|subclasses) (?:of|to|for)|(?:who|what) (?:calls|uses)|implements?|extends?|tests cover|rename|function|method|class|where is|does|from|gets? to|reach(?:es)?)\s+$/i;

export interface Question {
  text: string;
  /** In the order in which the text names them. One name can mean several symbols. */
  named: Located[][];
  /** Members that have one of those names too, and are too many to be taken along. */
  namesakes: Located[];
  /** It is nothing but names. */
  isLookup: boolean;
  /** It is no bug report or other long text, in which what is named is only evidence. */
  isShort: boolean;
  wantsUses: boolean;
  wantsFlow: boolean;
  wantsSubtypes: boolean;
  wantsOverview: boolean;
}

export async function readQuestion(words: string[], map: CodeMap, context: CommandContext): Promise<Question> {
  const text = words.join(" ").trim();
  const parts = text.split(/\s+/);
  const isShort = parts.length <= MAX_DIRECT_WORDS;
  const wantsCallees = isShort && ASKS_FOR_CALLEES.test(text);
  const wantsSubtypes = isShort && ASKS_FOR_SUBTYPES.test(text);
  const wantsUses = isShort && !wantsCallees && (ASKS_FOR_USES.test(text) || ASKS_TO_REMOVE.test(text));
  const wantsFlow = wantsCallees || (isShort && ASKS_FOR_FLOW.test(text));
  const route = isShort ? routeIn(text, map) : undefined;
  const named = route ? [route.found] : [];
  const rest = route ? text.replace(route.text, " ") : text;
  const names = isShort
    ? namesIn(rest, parts.length === 1, wantsUses || wantsFlow || wantsSubtypes || /\btests? for\b/i.test(text))
    : [];
  // Of a field or a constant, the declaration says little. The functions that use it are found by ranking.
  const takesData = wantsUses || names.length === parts.length;
  const namesakes: Located[] = [];
  for (const { name, isPlain } of names) {
    const all = inProduct(await lookUpTarget(name, map, context).catch(() => []));
    const found = all.filter((one) => (isPlain ? isCode(one) && !one.file.test : takesData || isCode(one)));
    if (found.length === 0 || (parts.length > 1 && declarersOf(found) > MAX_DECLARERS)) continue;
    // Whoever writes `save` in a sentence may as well mean a method as the function of that name.
    const members = passedOver(name, found, map).filter(isCode);
    const takesMembers = declarersOf([...found, ...members]) <= MAX_DECLARERS;
    named.push(takesMembers ? [...found, ...members] : found);
    if (!takesMembers) namesakes.push(...members);
  }
  const isLookup =
    named.length > 0 && rest.split(/\s+/).filter(Boolean).length === named.length - Number(route !== undefined);
  return {
    text,
    named,
    namesakes,
    isLookup,
    isShort,
    wantsUses,
    wantsFlow,
    wantsSubtypes,
    wantsOverview: isShort && named.length === 0 && ASKS_FOR_OVERVIEW.test(text),
  };
}

function routeIn(text: string, map: CodeMap): { text: string; found: Located[] } | undefined {
  const [given] =
    /(?:\b(?:GET|POST|PUT|PATCH|DELETE)\s+)?(?:https?:\/\/[^\s/]+|(?<![\w.]))\/[\w{}:<>./?=&%-]*[\w}>/]/.exec(text) ??
    [];
  const found = given ? routesMatching(map, given).slice(0, 1) : [];
  return given && found.length > 0 ? { text: given, found } : undefined;
}

/** @param takesPlainWords A plain word may be a name too, where one is called for. */
function namesIn(text: string, isAlone: boolean, takesPlainWords: boolean): { name: string; isPlain: boolean }[] {
  const names = new Map<string, boolean>();
  for (const { 1: quoted, 2: place, 3: word = "", 4: called, index } of text.matchAll(CODE)) {
    if (quoted || place || isAlone || called || LOOKS_LIKE_CODE.test(word)) names.set(quoted ?? place ?? word, false);
    else if (takesPlainWords && word.length > 3 && BEFORE_NAME.test(text.slice(0, index))) names.set(word, true);
  }
  return [...names].slice(0, MAX_NAMES).map(([name, isPlain]) => ({ name, isPlain }));
}

const declarersOf = (found: Located[]): number => new Set(found.map(({ file }) => file)).size;

const isCode = ({ symbol: { kind, line, endLine } }: Located): boolean => !DATA.test(kind) || endLine - line > 2;

/** A test's helper counts only where the product has nothing of that name. */
function inProduct(found: Located[]): Located[] {
  const own = found.filter(({ file }) => !file.test);
  return own.length > 0 ? own : found;
}
