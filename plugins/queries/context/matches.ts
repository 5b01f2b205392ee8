// The functions that a question's words match best.
import type { CodeMap, Project } from "orchestration-kit";
import { type FunctionHit, keywordsOf, leadsFor, qualifiedName, STOP_WORDS } from "orchestration-kit/kits";
import { type Candidate, symbolAt } from "./pack.ts";

const MATCHES = 20;
/** Scores fall off steeply, and far down the list a match is still often the right one. But nobody asked a hook for those. */
const MIN_UNASKED_SCORE = 0.02;
/** A function is cut no shorter than this many tokens for the sake of later ones: the best, and each other. */
const [FOR_BEST, FOR_OTHER] = [650, 260];
/** Whoever is to write tests needs their subject, and not other tests. */
const ASKS_FOR_TESTS = /\b(?:write|add|create)\b[\w ]{0,30}?\b(?:tests?|specs?) (?:for|of|to)\b/i;
const ASKS = /\b(?:how|where|explain|why|who|what)\b/i;
/** A story that ends in a question has many idle words. So many of them in the names of the best matches is no chance. */
const [TELLING_WORDS, BEST] = [2, 3];
const SPEAKS_OF_CODE =
  /\b(?:code|functions?|methods?|class(?:es)?|modules?|endpoints?|handlers?|components?|bugs?|errors?|exceptions?|implemented|defined)\b/i;

export async function matchesOf(
  project: Project,
  map: CodeMap,
  text: string,
  { budget, sure }: { budget: number; sure: boolean },
): Promise<Candidate[]> {
  const answer = await project.run<{ hits: FunctionHit[] }>("find", {
    words: [text.replace(ASKS_FOR_TESTS, "")],
    functions: MATCHES,
  });
  const skipsTests = ASKS_FOR_TESTS.test(text);
  const hits = (answer?.data.hits ?? []).filter(
    ({ path, score }) => (!sure || score >= MIN_UNASKED_SCORE) && !(skipsTests && map.file(path)?.test),
  );
  return hits.flatMap((hit, rank) => {
    const found = symbolAt(map, hit);
    const fair = rank === 0 ? Math.max(0.2, FOR_BEST / budget) : Math.max(0.07 + 0.1 * hit.score, FOR_OTHER / budget);
    return found
      ? [{ ...found, why: hit.sure ? "match" : "guess", focus: hit.lines, share: hits.length === 1 ? 1 : fair }]
      : [];
  });
}

/** Some function always matches best. This tells a vague prompt about the code from one about something else. */
export async function isAboutCode(project: Project, text: string, matches: readonly Candidate[]): Promise<boolean> {
  return SPEAKS_OF_CODE.test(text) || asksInItsTerms(text, matches) || (await leadsFor(project, text)).length > 0;
}

/** A repo's central words are in too many files to give a lead. "How is a request dispatched" is made of nothing else. */
function asksInItsTerms(text: string, matches: readonly Candidate[]): boolean {
  const words = keywordsOf(text, [...STOP_WORDS, "explain"]);
  const named = (among: readonly Candidate[]) => {
    const names = among.map(({ file, symbol }) => `${file.path} ${qualifiedName(symbol)}`.toLowerCase()).join(" ");
    return words.filter((word) => names.includes(word.replace(/(?<=...)(?:ing|e?[ds])$/, ""))).length;
  };
  return (
    ASKS.test(text) &&
    words.length > 1 &&
    (named(matches) === words.length || named(matches.slice(0, BEST)) >= TELLING_WORDS)
  );
}
