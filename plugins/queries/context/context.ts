// Fits the answer to the question: a name brings its body and its uses, a flow its chain of calls, and a symptom the
// functions that match it best.
import { type CodeMap, type CommandContext, type Project, UserError } from "orchestration-kit";
import {
  estimateCodeTokens,
  type FunctionHit,
  type Located,
  leadsFor,
  linesHolding,
  wordsOf,
} from "orchestration-kit/kits";
import type { Answer, Finding } from "./answer.ts";
import { type Limits, type TraceStep, traceFinding, usesFinding } from "./findings.ts";
import { type Candidate, pack } from "./pack.ts";
import { type Question, readQuestion } from "./question.ts";

const MIN_BUDGET = 100;
const MATCHES = 14;
/** A match that scores under this share of the best is seldom wanted. */
const MIN_SCORE = 0.12;
/** With `--sure`, weak evidence gets this much of the budget. */
const SHARE_WHEN_UNSURE = 0.35;
const MAX_FINDINGS = 2;
/** Whoever is to write tests needs their subject, and not other tests. */
const ASKS_FOR_TESTS = /\b(?:write|add|create)\b[\w ]{0,30}?\b(?:tests?|specs?) (?:for|of|to)\b/i;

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
  if (question.wantsOverview) {
    const { overviewOf } = await import("./overview.ts");
    return {
      excerpts: [],
      others: [],
      held: [],
      findings: [await overviewOf(project, map, { tokens: budget, mayShow })],
    };
  }

  const { findings, candidates } = await aboutNames(project, map, question, { tokens: budget, mayShow });
  // A question that its names answer in full needs no guesses beside them.
  const isAnswered =
    question.isLookup ||
    findings.some(({ kind }) => (kind === "refs" ? question.wantsUses : candidates.some(({ why }) => why === "step")));
  const matches = isAnswered
    ? []
    : (await matchesOf(project, map, question.text.replace(ASKS_FOR_TESTS, ""))).filter(({ file }) =>
        mayShow(file.path),
      );
  const isSure = candidates.length > 0 || matches.some(({ why }) => why === "match");
  // Some function always matches best. The leads are what tells a vague prompt from one about something else.
  if (sure && !isSure && (matches.length === 0 || (await leadsFor(project, question.text)).length === 0))
    return { excerpts: [], findings, others: [], held: [] };
  const isWanted = (match: Candidate) => !candidates.some(({ symbol }) => symbol === match.symbol);
  const wanted = sure && candidates.length > 0 ? matches.filter(({ why }) => why === "match") : matches;
  const spent = findings.reduce((sum, { text }) => sum + estimateCodeTokens(text), 0);
  const room = sure && !isSure ? budget * SHARE_WHEN_UNSURE : budget - spent;
  return {
    ...(await pack(map, [...candidates, ...wanted.filter(isWanted)], { budget: room, mayShow, has: holder(have) })),
    findings,
  };
}

async function aboutNames(project: Project, map: CodeMap, question: Question, { tokens, mayShow }: Limits) {
  const { named, wantsUses, wantsFlow } = question;
  const isRoute = named[0]?.[0]?.symbol.kind === "route";
  const traced =
    (wantsFlow && !wantsUses) || isRoute
      ? await traceFinding(
          project,
          named.map(([first]) => first),
          { tokens: tokens / 4, mayShow },
        )
      : undefined;
  if (traced?.isChain) return { findings: [traced.finding], candidates: stepsOf(map, traced.steps) };

  const findings: Finding[] = traced ? [traced.finding] : [];
  const listed = traced ? [] : named.slice(0, MAX_FINDINGS);
  for (const targets of listed) {
    const finding = await usesFinding(project, targets, {
      tokens: (tokens * (wantsUses ? 0.75 : question.isLookup ? 0.4 : 0.2)) / listed.length,
      mayShow,
    });
    if (finding) findings.push(finding);
  }
  const symbols = named.flatMap((targets) =>
    targets.map((target) => ({ ...target, hasUses: findings.length > 0 && listed.includes(targets) })),
  );
  // For a list of uses, the body is only a reminder of what is used.
  const share = wantsUses ? 0.25 : Math.max(0.25, (question.isLookup ? 1 : 0.6) / symbols.length);
  const candidates = symbols.map(
    (target): Candidate => ({ ...target, why: "named", focus: linesAsked(map, target, question), share }),
  );
  const firstCalls = traced?.steps.filter(({ depth }) => depth > 0) ?? [];
  return {
    findings,
    candidates: [
      ...candidates,
      ...stepsOf(map, firstCalls)
        .filter(({ symbol }) => symbol.endLine - symbol.line > 4)
        .slice(0, 4)
        .map((step) => ({ ...step, focus: [], share: 0.15 })),
    ],
  };
}

/** Each step is cut round its call of the next. */
function stepsOf(map: CodeMap, steps: TraceStep[]): Candidate[] {
  return steps.flatMap((step, at) => {
    const found = symbolAt(map, step);
    const site = steps[at + 1]?.site;
    const focus = site?.path === step.path ? [site.line] : [];
    return found ? [{ ...found, why: "step", focus, share: Math.max(0.12, 1 / steps.length) }] : [];
  });
}

/** The lines of a named symbol that hold the question's other words, or the line that it points at. */
function linesAsked(map: CodeMap, { file, symbol }: Located, { text, isLookup }: Question): number[] {
  const isInside = (line: number) => line > symbol.line && line <= symbol.endLine;
  const pointed = [...text.matchAll(/\.\w+:(\d+)/g)].map((match) => Number(match[1])).filter(isInside);
  if (isLookup || pointed.length > 0) return pointed;
  const source = (map.repo.read(file.path) ?? "").replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " ").toLowerCase();
  const scores = new Map<number, number>();
  for (const word of new Set(
    wordsOf(text.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, " ")).filter(({ length }) => length > 3),
  )) {
    const lines = linesHolding(source, word).filter(isInside);
    for (const line of lines) scores.set(line, (scores.get(line) ?? 0) + 1 / lines.length);
  }
  return [...scores]
    .sort((a, b) => b[1] - a[1])
    .slice(0, 6)
    .map(([line]) => line);
}

async function matchesOf(project: Project, map: CodeMap, text: string): Promise<Candidate[]> {
  const answer = await project.run<{ hits: FunctionHit[] }>("find", { words: [text], functions: MATCHES });
  const hits = answer?.data.hits.filter(({ score }) => score >= MIN_SCORE) ?? [];
  return hits.flatMap((hit, rank) => {
    const found = symbolAt(map, hit);
    const share = hits.length === 1 ? 1 : rank === 0 ? 0.35 : 0.1 + 0.15 * hit.score;
    return found ? [{ ...found, why: hit.sure ? "match" : "guess", focus: hit.lines, share }] : [];
  });
}

/** Statements outside any symbol, such as a test's, get one made for them. */
function symbolAt(
  map: CodeMap,
  { path, line, endLine, name }: Pick<TraceStep, "path" | "line" | "endLine" | "name">,
): Located | undefined {
  const file = map.file(path);
  const symbol = file?.symbols.find((one) => one.line === line && one.name === name);
  return (
    file && { file, symbol: symbol ?? { name, kind: "statement", line, endLine, export: "internal", signature: "" } }
  );
}

function holder(have: readonly string[]): (path: string, line: number) => boolean {
  const ranges = have.map((entry) => {
    const [, path = entry, first = 1, last] = /^(.*):(\d+)(?:-(\d+))?$/.exec(entry) ?? [];
    return { path, first: Number(first), last: path === entry ? Number.POSITIVE_INFINITY : Number(last ?? first) };
  });
  return (path, line) => ranges.some((range) => range.path === path && range.first <= line && line <= range.last);
}
