// status, summary, questions and log.

import { setTimeout as sleep } from "node:timers/promises";
import { type CommandContext, messageOf, type Project, printable, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import type { Team } from "../team.ts";
import { perform, read } from "./acts.ts";
import { findTeam, remedyForNoTeam } from "./open.ts";
import { screen, wrap } from "./screen.ts";

type Terminal = NonNullable<CommandContext["terminal"]>;

const WATCH_MS = 1000;

export async function status(isWatched: boolean, { project, terminal }: CommandContext) {
  if (!findTeam(project)) return withText({ seats: [] }, `No team has been started here. ${remedyForNoTeam(project)}`);
  if (isWatched && !terminal) throw new UserError("watch needs a terminal.", "Leave it out.");
  if (isWatched && terminal) await watch(project, terminal);
  const overview = await read(project, "status");
  return withText(overview, screen(overview, looksOf(terminal)));
}

export const summary = (project: Project) => read(project, "summary");

/** The screen is for `format`, and stays out of the JSON. */
const withText = <Data extends object>(data: Data, text: string) => ({ ...data, text, toJSON: () => data });

function looksOf(terminal: Terminal | undefined) {
  return terminal?.output.isTTY ? { width: terminal.output.columns || 80, colours: terminal.output.hasColors() } : {};
}

/** Until the run is over. A terminal is redrawn, and a pipe gets each change. */
async function watch(project: Project, terminal: Terminal): Promise<void> {
  const { output, wantsJson } = terminal;
  const isDrawn = output.isTTY && !wantsJson;
  for (let shown = ""; ; await sleep(WATCH_MS)) {
    const overview = await read(project, "status");
    if (overview.run.state !== "running") break;
    const json = JSON.stringify(overview);
    const text = screen(overview, looksOf(terminal));
    if (isDrawn) output.write(redrawn(fitted(text, output.rows || 24)));
    else if (json !== shown) output.write(wantsJson ? `${json}\n` : `${text}\n\n`);
    shown = json;
  }
  if (isDrawn) output.write("\x1b[H\x1b[J");
}

/** Wrapping is off meanwhile, since one line that took two rows would push the heading off the screen. */
const redrawn = (lines: string[]) => `\x1b[H\x1b[?7l${lines.map((line) => `\x1b[K${line}\n`).join("")}\x1b[J\x1b[?7h`;

/** The top has the run, and the bottom what waits for the user, so it is the middle that goes. */
function fitted(text: string, rows: number): string[] {
  const lines = text.split("\n");
  const half = Math.max(1, Math.floor(rows / 2) - 1);
  return lines.length < rows ? lines : [...lines.slice(0, half), "…", ...lines.slice(-half)];
}

export async function questions({ project, terminal }: CommandContext) {
  const team = findTeam(project);
  const isAttended = terminal?.input.isTTY && terminal.output.isTTY && !terminal.wantsJson;
  if (team && isAttended) await goThrough(project, team, terminal);
  return team ? read(project, "questions") : [];
}

async function goThrough(project: Project, team: Team, { input, output }: Terminal): Promise<void> {
  const parked = team.questions({ state: "parked" });
  if (parked.length === 0) return;
  const reader = (await import("node:readline")).createInterface({
    input,
    output,
    prompt: "Your answer (Enter skips): ",
  });
  reader.on("SIGINT", () => reader.close());
  const lines = reader[Symbol.asyncIterator]();
  for (const [at, { name, from, text }] of parked.entries()) {
    // An earlier "yes, always" may have settled this question too.
    if (team.questions({ name })[0]?.state !== "parked") continue;
    const indented = (lines: string) => wrap(printable(lines), (output.columns || 80) - 2).join("\n  ");
    output.write(`${name} from ${from} (${at + 1} of ${parked.length})\n`);
    for (let asked: string | undefined = text; asked; ) {
      output.write(`  ${indented(asked)}\n`);
      reader.prompt();
      const { done, value } = await lines.next();
      output.write("\n");
      if (done) return;
      asked = value.trim() ? await tryAnswer(project, name, value) : undefined;
    }
  }
  reader.close();
}

/** Returns what to ask again, if the answer was not clear. */
async function tryAnswer(project: Project, name: string, text: string): Promise<string | undefined> {
  try {
    return (await perform(project, "answer", { id: name, text })).again;
  } catch (error) {
    project.warn(messageOf(error));
    return undefined;
  }
}

export async function log(project: Project, { words, limit }: { words: string[]; limit: number }) {
  return findTeam(project) ? read(project, "log", { words, limit, isSeat: callerOf(project) !== undefined }) : [];
}
