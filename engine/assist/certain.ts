// The code that a request for a change surely means. A guess from its other words is wrong four times in five, and the
// agent's own first search is a far better question, so none is sent.

import type { CodeMap } from "orchestration-kit";
import type { ContextAnswer } from "../context/answer.ts";
import type { ContextRequest } from "../context/context.ts";
import { aboutFile } from "../context/files.ts";
import { aboutNames } from "../context/named.ts";
import { subjectsOf } from "../context/subjects.ts";
import { type Candidate, excerptsFor } from "../excerpts/excerpts.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { rank } from "../ranking/rank.ts";
import type { Located } from "../references/subject.ts";
import { estimateCodeTokens } from "../text/tokens.ts";

const MAX_PINNED = 3;
/** A request names an error as a symptom. What must change is where it is raised, which a search for it finds. */
const THROWN = /^[A-Z]\w*(?:Error|Exception|Warning)$/;

/** What the prompt names, and the functions that its stack trace or its quoted message stands in. */
export async function certainContext(map: CodeMap, prompt: Prompt, request: ContextRequest): Promise<ContextAnswer> {
  const found = await subjectsOf(map, prompt, request.caller);
  const isSymptom = (group: Located[]) => !prompt.asks.uses && group.every(({ symbol }) => THROWN.test(symbol.name));
  const subjects = { ...found, named: found.named.filter((group) => !isSymptom(group)) };
  const ofFile = prompt.asks.isShort && subjects.named.length === 0 ? await aboutFile(map, prompt, request) : undefined;
  const { findings, candidates } = ofFile ?? (await aboutNames(map, prompt, subjects, request));
  const spent = findings.reduce((sum, { text }) => sum + estimateCodeTokens(text), 0);
  // To be edited without a read, a function must be whole.
  const all = [...candidates, ...pinnedBy(map, prompt)].map((candidate) => ({
    ...candidate,
    share: Math.max(candidate.share, 0.6),
  }));
  return { ...(await excerptsFor(map, all, { budget: request.budget - spent, has: request.has })), findings };
}

function pinnedBy(map: CodeMap, prompt: Prompt): Candidate[] {
  const ranking = rank(map, prompt);
  const quotations = prompt.text.match(/["“`][^"”`\n]{12,}["”`]|(?:Error|Exception): .{12,}/g)?.join("\n") ?? "";
  const isQuoted = (text = "") =>
    (text.match(/[A-Za-z][A-Za-z ,']{11,}/g) ?? []).some(
      (words) => words.includes(" ") && quotations.includes(words.trim()),
    );
  const pinned = ranking.leaders
    .filter(({ file }) => !file.test)
    .flatMap((ranked) =>
      ranking.symbolsOf(ranked).flatMap(({ symbol, stop, quotes, signals, score }) => {
        const { file } = ranked;
        const quoted =
          signals.quote === 1 ? quotes.filter(({ line }) => isQuoted(map.show(file.path).lines[line - 1])) : [];
        const focus = [...(stop?.line ? [stop.line] : []), ...quoted.map(({ line }) => line)];
        return symbol && (stop || quoted.length > 0) ? { file, symbol, focus, score } : [];
      }),
    );
  return pinned
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_PINNED)
    .map((one) => ({ ...one, why: "match", share: 0 }));
}
