// Brings the code that a task is about, so that the agent's first call is not spent on fetching it.

import type { AgentEvent, CodeMap, Git } from "orchestration-kit";
import { withheldNotice } from "../../core/pipeline/withheld.ts";
import {
  certainContext,
  changedCode,
  commitOf,
  contextFor,
  type Excerpt,
  forkPoint,
  formatContext,
  hasBeenSent,
  heldBy,
  holding,
  identifiersIn,
  type Journal,
  type Lead,
  leadOf,
  leadsFor,
  markSent,
  noteHeld,
  type Prompt,
  throughBarrels,
} from "../../engine/index.ts";

/** Left for the plugins that speak after this one. */
const RESERVE = 400;
/** Numbered source has about this many characters to a token. */
const CHARACTERS_PER_TOKEN = 3.8;
const MIN_BUDGET = 100;
const TITLE = "Code for this task, current as of now. Answer or edit by it; no need to read these lines again.";

interface Request {
  prompt: Prompt;
  /** A question gets the best guesses too. A change gets only what is certain, and the rest with its first search. */
  isQuestion: boolean;
  budget: number;
  /** In characters. */
  room: number;
  /** The reader is a new subagent, which holds nothing of this session's. */
  isForSubagent?: boolean;
}

/** Empty where the session already holds it all. */
export async function bringCode(
  event: AgentEvent,
  journal: Journal,
  { prompt, isQuestion, budget: most, room, isForSubagent }: Request,
): Promise<string | undefined> {
  const { project } = event;
  const space = room - RESERVE - TITLE.length;
  const budget = Math.min(most, Math.floor(space / CHARACTERS_PER_TOKEN));
  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  if (budget < MIN_BUDGET || !project.written() || !(await project.command("context"))) return undefined;

  const map = await project.map();
  const late = isForSubagent ? [] : leadsFor(map, prompt).map(leadOf);
  if (late.length > 0) {
    journal.add({ type: "pointed", paths: late.map(({ path }) => path) });
    event.sayIfLate(
      ["There was no time to fetch the code. It is likely to be here:", ...late.map(({ line }) => line)].join("\n"),
    );
  }
  const have = isForSubagent ? [] : heldBy(journal, project.root);
  const caller = { project, cwd: project.root };
  const answer = await (isQuestion ? contextFor : certainContext)(map, prompt, {
    caller,
    budget,
    has: holding(have),
    isUnasked: true,
  });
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
  journal.add({ type: "shown", leads: isForSubagent ? [] : leads, paths });
  if (!isForSubagent) {
    noteHeld(journal, excerpts);
    for (const { text } of findings) markSent(journal, text);
  }
  const notice = map.withheld > 0 ? `\n${withheldNotice(map.withheld)}` : "";
  return body && `${TITLE}\n\n${body}${notice}`;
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

/** For a review: the functions that differ from HEAD, or where none does, from the branch that HEAD left. */
export async function bringChanges({ project }: AgentEvent, room: number): Promise<string | undefined> {
  if (!project.git || !project.written()) return undefined;
  const after = await project.map();
  const base = after.uncommitted > 0 ? after.commit : await mainFork(project.git);
  if (!base) return undefined;
  const title = `The functions that changed since ${base.slice(0, 10)}, as far as they fit. \`git diff ${base.slice(0, 10)}\` has the rest.`;
  const space = { room: room - RESERVE - title.length, has: () => false };
  const text = changedCode(await project.map({ commit: base }), after, space).text();
  return text ? `${title}\n\n${text}` : undefined;
}

async function mainFork(git: Git): Promise<string | undefined> {
  for (const branch of ["origin/HEAD", "main", "master"])
    if (await commitOf(git, branch)) return forkPoint(git, branch);
  return undefined;
}
