// status, summary, questions and log.

import { setTimeout as sleep } from "node:timers/promises";
import { type CommandContext, messageOf, type Project, printable, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { clip } from "../../common/text.ts";
import type { World } from "../loop/world.ts";
import { summaryOf } from "../summary.ts";
import type { Team } from "../team.ts";
import { answer } from "./acts.ts";
import { openWorld } from "./loop.ts";
import { findTeam, openTeam } from "./open.ts";
import { overviewOf, questionView } from "./overview.ts";
import { screen, wrap } from "./screen.ts";

type Terminal = NonNullable<CommandContext["terminal"]>;

const NO_TEAM = "No team has been started here. Start one: orch team start PLAN.md --budget USD";
const GIST = 160;
const WATCH_MS = 1000;

export async function status(isWatched: boolean, { project, terminal }: CommandContext) {
  const team = findTeam(project);
  if (!team) return withText({ seats: [] }, NO_TEAM);
  if (isWatched && !terminal) throw new UserError("watch needs a terminal.", "Leave it out.");
  const world = await openWorld(project, team);
  if (isWatched && terminal) await watch(team, terminal, world);
  const overview = overviewOf(team, world);
  return withText(overview, screen(overview, looksOf(terminal)));
}

export function summary(project: Project) {
  const team = openTeam(project);
  return { branch: team.run.branch, text: summaryOf(team) };
}

/** The screen is for `format`, and stays out of the JSON. */
const withText = <Data extends object>(data: Data, text: string) => ({ ...data, text, toJSON: () => data });

function looksOf(terminal: Terminal | undefined) {
  return terminal?.output.isTTY ? { width: terminal.output.columns || 80, colours: terminal.output.hasColors() } : {};
}

/** Until the run is over. A terminal is redrawn, and a pipe gets each change. */
async function watch(team: Team, terminal: Terminal, world: World): Promise<void> {
  const { output, wantsJson } = terminal;
  const isDrawn = output.isTTY && !wantsJson;
  for (let shown = ""; ; await sleep(WATCH_MS)) {
    const overview = overviewOf(team, world);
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
  return team?.questions().map(questionView) ?? [];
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
      asked = value.trim() ? tryAnswer(project, name, value) : undefined;
    }
  }
  reader.close();
}

/** Returns what to ask again, if the answer was not clear. */
function tryAnswer(project: Project, name: string, text: string): string | undefined {
  try {
    return answer(project, name, { text }).again;
  } catch (error) {
    project.warn(messageOf(error));
    return undefined;
  }
}

/** A search covers earlier runs too, since what the user decided then still tells. */
export function log(project: Project, { words, limit }: { words: string[]; limit: number }) {
  const team = findTeam(project);
  const wanted = words.flatMap((word) => word.toLowerCase().split(/\s+/));
  const entries = team?.store.log.all(wanted.length > 0 ? {} : { run: team.run.id }) ?? [];
  // A seat pays for every word, and can search for the entries that it wants whole.
  const isShort = callerOf(project) && wanted.length === 0;
  return entries
    .filter(({ by, kind, text }) => wanted.every((word) => `${by} ${kind} ${text}`.toLowerCase().includes(word)))
    .slice(-Math.max(1, limit))
    .map(({ at, by, kind, text }) => ({
      at: new Date(at).toISOString(),
      by,
      kind,
      text: isShort ? gistOf(text) : text,
    }));
}

/** An entry's first line and its last, which for a question is the answer. */
function gistOf(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  const ends = [first, ...rest.slice(-1)].map((line) => clip(line, GIST));
  return ends.join(rest.length > 1 ? " …\n" : "\n");
}
