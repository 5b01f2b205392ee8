// What a question's names bring: their bodies, and their uses or the calls between them.
import type { CodeMap, Project } from "orchestration-kit";
import { type Located, linesHolding, qualifiedName, wordsOf } from "orchestration-kit/kits";
import type { Finding } from "./answer.ts";
import {
  type Limits,
  subtypesFinding,
  type TraceStep,
  traceFinding,
  unlistedFinding,
  usesFinding,
} from "./findings.ts";
import { type Candidate, symbolAt } from "./pack.ts";
import type { Question } from "./question.ts";

const MAX_FINDINGS = 3;

export async function aboutNames(project: Project, map: CodeMap, question: Question, { tokens, mayShow }: Limits) {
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
  if (traced?.isChain) return { findings: [traced.finding], candidates: stepsOf(map, traced.steps), isAnswered: true };

  const findings: Finding[] = traced ? [traced.finding] : [];
  const subjects = named.flatMap(apart);
  const [base] = question.wantsSubtypes ? subjects : [];
  const heirs = base && (await subtypesFinding(project, base, { tokens: tokens * 0.75, mayShow }));
  if (heirs) findings.push(heirs);
  const listed = traced || heirs ? [] : subjects.slice(0, MAX_FINDINGS);
  for (const targets of listed) {
    const hasNamesake = subjects.some((other) => other !== targets && nameOf(other) === nameOf(targets));
    const share = wantsUses ? 0.75 : question.isLookup ? 0.4 : 0.2;
    const finding = await usesFinding(
      project,
      targets,
      { tokens: (tokens * share) / listed.length, mayShow },
      hasNamesake,
    );
    if (finding) findings.push(finding);
  }
  const unlisted = [...(listed.length > 0 ? subjects.slice(MAX_FINDINGS).flat() : []), ...question.namesakes];
  const places = unlisted.filter(({ file }) => mayShow(file.path));
  if (places.length > 0) findings.push(unlistedFinding(places));
  const symbols = subjects.flatMap((targets) =>
    targets.map((target) => ({ ...target, hasUses: findings.length > 0 && listed.includes(targets) })),
  );
  // For a list of uses, the body is only a reminder of what is used.
  const share = wantsUses ? 0.25 : Math.max(0.25, (question.isLookup ? 1 : 0.6) / symbols.length);
  const candidates = symbols.map(
    (target): Candidate => ({ ...target, why: "named", focus: linesAsked(map, target, question), share }),
  );
  const firstCalls = traced?.steps.filter(({ depth }) => depth > 0) ?? [];
  return {
    // A question that its names answer in full needs no guesses beside them.
    isAnswered: question.isLookup || heirs !== undefined || (wantsUses && findings.length > 0),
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

const nameOf = ([first]: Located[]) => first && qualifiedName(first.symbol);

/** Namesakes each have their own uses. Overloads, and the parts of a partial type, are one subject. */
function apart(targets: Located[]): Located[][] {
  const subjects = new Map<string, Located[]>();
  for (const target of targets) {
    const { file, symbol } = target;
    const isInParts = file.symbols.some(
      ({ name, signature }) =>
        name === (symbol.parent ?? symbol.name) && /\bpartial (?:class|struct|record|interface)\b/.test(signature),
    );
    const key = `${isInParts ? "" : file.path}:${qualifiedName(symbol)}`;
    subjects.set(key, [...(subjects.get(key) ?? []), target]);
  }
  return [...subjects.values()];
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
