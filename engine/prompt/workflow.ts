// Chooses a workflow by the words of a prompt that say what kind of work it is.

import { inflections } from "./inflection.ts";
import { MAX_PROMPT, wordsOf } from "./keywords.ts";
import { STOP_WORDS } from "./vocabulary.ts";
import { byForm } from "./workflow-by-form.ts";

export type SignalTable = Record<string, readonly string[]>;

const list = (words: string) => words.split(", ");

/** Regular inflections are implied. Where a prompt gives no order, the earlier workflow wins. */
export const SIGNALS: SignalTable = {
  performance: list(
    "performance, perf, slow, slower, slowness, sluggish, faster, speed up, sped up, optimize, optimise, optimization, optimisation, latency, bottleneck, memory leak, benchmark",
  ),
  bugfix: list(
    "fix, bug, bugfix, hotfix, debug, broken, broke, crash, error, exception, fail, failure, wrong, incorrect, regression, repair, flaky, traceback, break, not work, t work, stop work",
  ),
  review: list("review, audit, critique, look over"),
  pr: list("pr, pull request, merge request, pr description, pull request description, merge request description"),
  refactor: list(
    "refactor, rename, restructure, reorganize, reorganise, simplify, clean up, cleanup, tidy, deduplicate, decouple, extract, inline, split up, consolidate, get rid of, dead code, break up, break out, rewrite, rewrote, rewritten",
  ),
  qa: list("qa, verify, smoke test, acceptance, sanity check, make sure, exploratory"),
  test: list("test, spec, coverage, e2e"),
  docs: list("doc, document, documentation, docstring, readme, changelog"),
  plan: list("plan, design, propose, architect, roadmap, break down, estimate"),
  feature: list(
    "add, implement, implementation, create, build, built, feature, introduce, support, write, wrote, make, made, allow, let users, enable, expose",
  ),
};

/** Things that are made with a verb of `feature` and yet have a workflow of their own: "add tests". */
const NOT_FEATURES = ["test", "docs", "pr", "plan", "performance", "qa"];
const DETERMINERS = ["the", "a", "an", "this", "that", "my", "our", "your", "its", "their"];
const REACH_OF_VERB = 5;
/** What may come before the signal in an order: "let's refactor", "update the docs", "new feature". */
const LEAD_IN = /^(?:s|d|m|ll|re|ve|hey)$/;
const PLAIN_VERBS = /^(?:open|update|improve|start|run|new|prepare|draft)$/;
const SYMPTOM = /^(?:fails|failed|crashes|crashed|breaks|broke|t|stopped)$/;
const LINKING_VERBS = /^(?:is|are|was|keeps|still)$/;
const EXCEPTION_NAME = /.(?:error|exception)$/;

interface Match {
  workflow: string;
  start: number;
  end: number;
}

export interface Classification {
  /** `undefined` where the prompt holds no signal. */
  workflow: string | undefined;
  /** Every word of the prompt that is part of a signal. */
  signals: string[];
}

/**
 * @param extra The user's signals, which win over ours.
 * @param names Workflows whose name is a signal like any of ours.
 */
export function classify(prompt: string, extra: SignalTable = {}, names: readonly string[] = []): Classification {
  // A path such as src/errors.ts says where, not what. So does quoted code.
  const prose = prompt
    .slice(0, MAX_PROMPT)
    .replace(/(?<!`)`[^`\n]*[:=[({][^`\n]*`/g, " ")
    .split(/\s+/)
    .filter((word) => !/\w[/.]\w/.test(word))
    .join(" ");
  const words = wordsOf(prose.replace(/\bmakes? sense\b/gi, ""));
  const table = { ...SIGNALS, ...Object.fromEntries(names.map((name) => [name, [name]])) };
  const theirs = findSignals(words, extra);
  const ours = findSignals(words, table);
  const signals = [...theirs, ...ours].flatMap(({ start, end }) => words.slice(start, end));
  const byException = words.some((word) => EXCEPTION_NAME.test(word)) ? "bugfix" : undefined;
  const chosen = choose(words, ours, Object.keys(table));
  return {
    workflow: theirs[0]?.workflow ?? byForm(prose, chosen) ?? byException,
    signals: [...new Set(signals)],
  };
}

function choose(words: string[], matches: Match[], byPriority: string[]): string | undefined {
  const [first] = matches;
  if (!first) return undefined;
  const has = (workflow: string) => matches.some((match) => match.workflow === workflow);
  const lead = words
    .slice(0, first.start)
    .filter((word) => !LEAD_IN.test(word) && (!STOP_WORDS.includes(word) || DETERMINERS.includes(word)));
  const isOrder =
    !words[first.start]?.endsWith("ed") && (lead.length === 0 || (PLAIN_VERBS.test(lead[0] ?? "") && lead.length < 4));
  if (first.workflow === "bugfix" && has("performance")) return "performance";
  if (isSubject(words, first, matches) || (!isOrder && first.workflow === "feature" && has("bugfix"))) return "bugfix";
  if (first.workflow === "pr" && has("review")) return "review";
  if (first.workflow !== "feature") return isOrder ? first.workflow : byPriority.find(has);

  // "Add tests for login" is about tests, and "add a test mode" is not: the signal must end its phrase.
  const object = matches.find(({ workflow, start, end }) => {
    const isDirect =
      start - first.end < REACH_OF_VERB &&
      !words.slice(first.end, start).some((word) => /^(?:and|with|to|for|in)$/.test(word));
    return NOT_FEATURES.includes(workflow) && isDirect && STOP_WORDS.includes(words[end] ?? "the");
  });
  return object?.workflow ?? "feature";
}

/** In "build is broken", the first signal is what has gone wrong, not what to do. */
function isSubject(words: string[], first: Match, matches: Match[]): boolean {
  return matches.some(({ workflow, start }) => {
    const between = words.slice(first.end, start);
    const isSymptom = SYMPTOM.test(words[start] ?? "") || LINKING_VERBS.test(between.at(-1) ?? "");
    return (
      workflow === "bugfix" && isSymptom && between.length < 4 && !between.some((word) => DETERMINERS.includes(word))
    );
  });
}

/** In the prompt's order. Of two that start together, the longer comes first. */
function findSignals(words: string[], table: SignalTable): Match[] {
  const places = new Map<string, number[]>();
  for (const [at, word] of words.entries()) {
    if (!places.has(word)) places.set(word, []);
    places.get(word)?.push(at);
  }
  const matches = Object.entries(table).flatMap(([workflow, signals]) =>
    signals.flatMap((signal) => {
      const parts = wordsOf(signal).map(inflections);
      const starts = (parts[0] ?? []).flatMap((form) => places.get(form) ?? []);
      return starts
        .filter((start) => parts.every((forms, at) => forms.includes(words[start + at] ?? "")))
        .map((start) => ({ workflow, start, end: start + parts.length }));
    }),
  );
  return matches.sort((a, b) => a.start - b.start || b.end - a.end);
}
