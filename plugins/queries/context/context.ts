// Fits the answer to the question: a name brings its body and its uses, a flow its chain of calls, and a symptom the
// functions that match it best.
import { type CommandContext, UserError } from "orchestration-kit";
import { estimateCodeTokens } from "orchestration-kit/kits";
import type { Answer } from "./answer.ts";
import { aboutFile } from "./files.ts";
import { isAboutCode, matchesOf } from "./matches.ts";
import { aboutNames } from "./named.ts";
import { pack } from "./pack.ts";
import { readQuestion } from "./question.ts";

const MIN_BUDGET = 100;
/** With `--sure`, weak evidence gets this much of the budget. */
const SHARE_WHEN_UNSURE = 0.5;

interface Arguments {
  words: string[];
  budget: number;
  sure: boolean;
  have: string[];
  withhold: string[];
}

export async function contextOf(
  { words, budget, sure, have, withhold }: Arguments,
  context: CommandContext,
): Promise<Answer> {
  if (!words.join("").trim())
    throw new UserError("There is no question.", "Give a task or a name: `orch context session expiry`.");
  if (budget < MIN_BUDGET) throw new UserError(`A budget of ${budget} holds no code.`, `Give ${MIN_BUDGET} or more.`);
  const { project } = context;
  const map = await project.map();
  const withheld = new Set(withhold);
  const mayShow = (path: string) => !withheld.has(path);
  const question = await readQuestion(words, map, context);
  question.named = question.named
    .map((found) => found.filter(({ file }) => mayShow(file.path)))
    .filter(({ length }) => length > 0);
  const none = { excerpts: [], findings: [], others: [], held: [] };
  if (question.wantsOverview) {
    const { overviewOf } = await import("./overview.ts");
    return { ...none, findings: [await overviewOf(project, map, { tokens: budget, mayShow })] };
  }

  const limits = { tokens: budget, mayShow };
  const ofFile =
    question.isShort && question.named.length === 0 ? await aboutFile(project, map, question.text, limits) : undefined;
  const { findings, candidates, isAnswered } = ofFile ?? (await aboutNames(project, map, question, limits));
  const found = isAnswered ? [] : await matchesOf(project, map, question.text, { budget, sure });
  const matches = found.filter(
    ({ file, symbol }) => mayShow(file.path) && !candidates.some((one) => one.symbol === symbol),
  );
  const isSure = isAnswered || candidates.length > 0 || matches.some(({ why }) => why === "match");
  if (sure && !isSure && (matches.length === 0 || !(await isAboutCode(project, question.text, matches)))) return none;
  const spent = findings.reduce((sum, { text }) => sum + estimateCodeTokens(text), 0);
  const room = sure && !isSure ? budget * SHARE_WHEN_UNSURE : budget - spent;
  return { ...(await pack(map, [...candidates, ...matches], { budget: room, mayShow, has: holder(have) })), findings };
}

function holder(have: readonly string[]): (path: string, line: number) => boolean {
  const ranges = have.map((entry) => {
    const [, path = entry, first = 1, last] = /^(.*):(\d+)(?:-(\d+))?$/.exec(entry) ?? [];
    return { path, first: Number(first), last: path === entry ? Number.POSITIVE_INFINITY : Number(last ?? first) };
  });
  return (path, line) => ranges.some((range) => range.path === path && range.first <= line && line <= range.last);
}
