// The functions that a question's words match best.

import type { CodeMap } from "orchestration-kit";
import { type Candidate, symbolAt } from "../excerpts/excerpts.ts";
import { stemsOf } from "../prompt/inflection.ts";
import { asksToWriteTests, isQuestion, speaksOfCode } from "../prompt/intent.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { STOP_WORDS } from "../prompt/vocabulary.ts";
import { bestFunctions } from "../ranking/functions.ts";
import { leadsFor } from "../ranking/leads.ts";
import { qualifiedName } from "../text/symbols.ts";
import type { Asking } from "./answer.ts";

const MATCHES = 20;
/** Scores fall off steeply, and far down the list a match is still often the right one. But nobody asked a hook for those. */
const MIN_UNASKED_SCORE = 0.02;
/** The best function is cut no shorter than this many tokens for the sake of later ones. */
const FOR_BEST = 650;
const FOR_OTHER = 260;
/** A story that ends in a question has many idle words. So many of them in the names of the best matches is no chance. */
const TELLING_WORDS = 2;
const BEST_MATCHES = 3;

export function matchesOf(map: CodeMap, prompt: Prompt, { budget, isUnasked }: Asking): Candidate[] {
  const skipsTests = asksToWriteTests(prompt.text);
  const hits = bestFunctions(map, prompt, MATCHES).filter(
    ({ path, score }) => (!isUnasked || score >= MIN_UNASKED_SCORE) && !(skipsTests && map.file(path)?.test),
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
export function isAboutCode(map: CodeMap, prompt: Prompt, matches: readonly Candidate[]): boolean {
  return speaksOfCode(prompt.text) || asksInItsTerms(prompt, matches) || leadsFor(map, prompt).length > 0;
}

/** A repo's central words are in too many files to give a lead. "How is a request dispatched" is made of nothing else. */
function asksInItsTerms(prompt: Prompt, matches: readonly Candidate[]): boolean {
  const words = prompt.keywords([...STOP_WORDS, "explain"]);
  const wordsNamedIn = (among: readonly Candidate[]) => {
    const names = among.map(({ file, symbol }) => `${file.path} ${qualifiedName(symbol)}`.toLowerCase()).join(" ");
    return words.filter((word) => stemsOf(word).some((stem) => names.includes(stem))).length;
  };
  if (!isQuestion(prompt.text) || words.length < 2) return false;
  return wordsNamedIn(matches) === words.length || wordsNamedIn(matches.slice(0, BEST_MATCHES)) >= TELLING_WORDS;
}
