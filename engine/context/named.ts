// What a question's names bring: their bodies, and their uses or the calls between them.

import type { CodeMap } from "orchestration-kit";
import { groupBy } from "orchestration-kit";
import type { TraceStep } from "../calls/trace.ts";
import { type Candidate, symbolAt } from "../excerpts/excerpts.ts";
import { wordsOf } from "../prompt/keywords.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Located } from "../references/subject.ts";
import { collect, named } from "../references/values.ts";
import { qualifiedName } from "../text/symbols.ts";
import { linesHolding } from "../text/whole-word.ts";
import type { Asking, Finding, Part } from "./answer.ts";
import { type Overloads, subtypesFinding, traceFinding, unlistedFinding, usesFinding } from "./findings.ts";
import type { Subjects } from "./subjects.ts";
import { canSearchTexts } from "./texts.ts";

const MAX_FINDINGS = 3;

export async function aboutNames(map: CodeMap, prompt: Prompt, subjects: Subjects, asking: Asking): Promise<Part> {
  const tokens = asking.budget;
  const { asks } = prompt;
  const { isLookup } = subjects;
  const [from, to] = subjects.named.map((targets) => apart(targets)[0]);
  const wantsTrace = (asks.flow && !asks.uses) || from?.[0].symbol.kind === "route";
  const traced = from && wantsTrace ? await traceFinding(map, from, to, tokens / 4) : undefined;
  if (traced?.isChain) return { findings: [traced.finding], candidates: stepsOf(map, traced.steps), isAnswered: true };

  const findings: Finding[] = traced ? [traced.finding] : [];
  const all = subjects.named.flatMap((targets) =>
    asks.uses && apart(targets).length > MAX_FINDINGS ? [together(targets)] : apart(targets),
  );
  const bases = asks.subtypes && from ? basesAmong(subjects.named[0] ?? [], from) : [];
  const heirs = await collect(bases.slice(0, MAX_FINDINGS), async (targets) => {
    const share = 0.75 / Math.min(bases.length, MAX_FINDINGS);
    const finding = await subtypesFinding(map, targets, tokens * share, { hasNamesake: bases.length > 1 });
    return finding ? [finding] : [];
  });
  findings.push(...heirs);
  const listed = traced || heirs.length > 0 ? [] : all.slice(0, MAX_FINDINGS);
  for (const targets of listed) {
    const hasNamesake = all.some((other) => other !== targets && nameOf(other) === nameOf(targets));
    const share = asks.uses ? 0.75 : isLookup ? 0.4 : 0.2;
    const options = { hasNamesake, seeksMentions: canSearchTexts(map, asking) };
    findings.push(await usesFinding(map, targets, (tokens * share) / listed.length, options));
  }
  const sought = listed.length > 0 ? all : bases;
  const unlisted = [...sought.slice(MAX_FINDINGS).flat(), ...subjects.namesakes];
  if (unlisted.length > 0) findings.push(unlistedFinding(unlisted));
  const symbols = all.flatMap((targets) =>
    (asks.uses ? targets.slice(0, MAX_FINDINGS) : targets).map((target) => ({
      ...target,
      hasUses: listed.includes(targets),
    })),
  );
  // For a list of uses, the body is only a reminder of what is used.
  const share = asks.uses ? 0.25 : Math.max(0.25, (isLookup ? 1 : 0.6) / symbols.length);
  const candidates = symbols.map(
    (target): Candidate => ({ ...target, why: "named", focus: linesAsked(map, target, prompt.text, isLookup), share }),
  );
  const firstCalls = traced?.steps.filter(({ depth }) => depth > 0) ?? [];
  return {
    isAnswered: isLookup || heirs.length > 0 || (asks.uses && findings.length > 0),
    findings,
    candidates: [
      ...candidates,
      ...stepsOf(map, firstCalls)
        .filter(({ symbol }) => symbol.endLine - symbol.line > 4)
        .slice(0, 4)
        .map((step): Candidate => ({ ...step, focus: [], share: 0.15 })),
    ],
  };
}

const nameOf = ([first]: Overloads) => qualifiedName(first.symbol);

/** Namesakes each have their own uses. Overloads, and the parts of a partial type, are one subject. */
function apart(targets: Located[]): Overloads[] {
  const keyOf = ({ file, symbol }: Located) => {
    const types = named(file.symbols, symbol.parent ?? symbol.name);
    const isInParts = types.some(({ signature }) => /\bpartial (?:class|struct|record|interface)\b/.test(signature));
    return `${isInParts ? "" : file.path}:${qualifiedName(symbol)}`;
  };
  return [...groupBy(targets, keyOf).values()] as Overloads[];
}

/** Types of one name each have their own subtypes. Members of one name mostly override each other, so one will do. */
function basesAmong(targets: Located[], first: Overloads): Overloads[] {
  const types = apart(together(targets).filter(({ symbol }) => !symbol.parent));
  return types.length > 0 ? types : [first];
}

/** Many namesakes get one list of uses. What people wrote comes before what a tool did. */
const together = (targets: Located[]): Overloads =>
  targets.toSorted((a, b) => Number(a.file.generated) - Number(b.file.generated)) as Overloads;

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
function linesAsked(map: CodeMap, { file, symbol }: Located, text: string, isLookup: boolean): number[] {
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
