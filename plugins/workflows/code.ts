// Brings the code that a task is about, so that the agent's first call is not spent on fetching it.

import fs from "node:fs";
import path from "node:path";
import type { AgentEvent, CodeMap } from "orchestration-kit";
import { withheldNotice } from "../../core/pipeline/withheld.ts";
import {
  contextFor,
  type Excerpt,
  formatContext,
  holding,
  identifiersIn,
  type Journal,
  type Lead,
  leadOf,
  type Prompt,
  throughBarrels,
} from "../../engine/index.ts";
import { hasBeenSent, markSent } from "./briefing.ts";

/** Left for the plugins that speak after this one. */
const RESERVE = 400;
/** Numbered source has about this many characters to a token. */
const CHARACTERS_PER_TOKEN = 3.8;
const MIN_BUDGET = 100;
const MAX_NAMES = 300;
const TITLE =
  "Code for this task, current as of now. Do not read these lines again; if they answer the question, answer at once.";

export interface Brought {
  /** Empty where the session already holds it all. */
  text: string;
  /** The files that the task is about, best first. */
  paths: string[];
}

interface Request {
  prompt: Prompt;
  budget: number;
  /** In characters. */
  room: number;
  /** The reader is a new subagent, which holds nothing of this session's. */
  isForSubagent?: boolean;
}

export async function bringCode(
  event: AgentEvent,
  journal: Journal,
  { prompt, budget: most, room, isForSubagent }: Request,
): Promise<Brought | undefined> {
  const { project } = event;
  const space = room - RESERVE - TITLE.length;
  const budget = Math.min(most, Math.floor(space / CHARACTERS_PER_TOKEN));
  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  if (budget < MIN_BUDGET || !project.written() || !(await project.command("context"))) return undefined;

  const map = await project.map();
  const have = isForSubagent ? [] : heldBy(journal, project.root);
  const caller = { project, cwd: project.root };
  const answer = await contextFor(map, prompt, { caller, budget, has: holding(have), isUnasked: true });
  if (answer.excerpts.length + answer.findings.length + answer.held.length === 0) return undefined;
  if (!isForSubagent) answer.findings = answer.findings.filter(({ text }) => !hasBeenSent(journal, text));
  const format = () => formatContext(answer);
  while (Buffer.byteLength(format()) > space && answer.excerpts.length + answer.findings.length > 0)
    (answer.excerpts.length > 0 ? answer.excerpts : answer.findings).pop();

  const { excerpts, findings, held } = answer;
  const body = excerpts.length + findings.length > 0 ? format() : "";
  const places = [...held, ...excerpts.map(({ path, range: [line] }) => ({ path, line }))];
  const leads = places
    .filter((place, at) => places.findIndex(({ path }) => path === place.path) === at)
    .map((place) => leadAt(map, place));
  const pointedTo = [
    ...pathsIn(body).filter((word) => map.file(word)),
    ...excerpts.flatMap((one) => namedBy(map, one)),
  ];
  const paths = [...new Set([...leads.map((lead) => lead.path), ...pointedTo])];
  const names = [...new Set(identifiersIn(body))]
    .filter((name) => /[a-z\d][A-Z]|[^_]_[^_]/.test(name))
    .slice(0, MAX_NAMES);
  journal.add({ type: "shown", leads: isForSubagent ? [] : leads, paths, names });
  if (!isForSubagent) {
    journal.add({
      type: "holds",
      ranges: excerpts.map((one) => `${one.path}:${one.line}-${one.endLine}`),
      at: Date.now(),
    });
    for (const { text } of findings) markSent(journal, text);
  }
  const notice = map.withheld > 0 ? `\n${withheldNotice(map.withheld)}` : "";
  return { text: body && `${TITLE}\n\n${body}${notice}`, paths: leads.map((lead) => lead.path) };
}

/** Each word without the punctuation and the line numbers around it. A folder's name may have brackets: `app/(shop)/`. */
const pathsIn = (text: string): string[] =>
  text.split(/\s+/).map((word) => word.replace(/:.*|[.,;)]+$/, "").replace(/^\((?![^/]*\)\/)/, ""));

/** The imported files that declare something which an excerpt names. To open one is to follow the code, not to guess. */
function namedBy(map: CodeMap, { path, text }: Excerpt): string[] {
  const words = new Set(identifiersIn(text));
  const file = map.file(path);
  const imported = file ? throughBarrels(map, file, "imports") : [];
  return imported
    .filter(({ symbols }) => symbols.some(({ name, parent }) => !parent && words.has(name)))
    .map((one) => one.path);
}

function leadAt(map: CodeMap, { path, line }: { path: string; line: number }): Lead {
  const symbol = map.file(path)?.symbols.find((one) => one.line === line);
  return leadOf({ path, line, endLine: line, name: "", signature: "", ...symbol });
}

/** The lines that the session has had since its last compaction, in files that have not changed since. */
function heldBy(journal: Journal, root: string): string[] {
  const changedAt = (range: string) =>
    fs.statSync(path.join(root, range.replace(/:[\d-]+$/, "")), { throwIfNoEntry: false })?.mtimeMs ??
    Number.POSITIVE_INFINITY;
  return journal
    .all("holds", "compacted")
    .flatMap(({ ranges, at }) => ranges.filter((range) => changedAt(range) <= at + 1));
}
