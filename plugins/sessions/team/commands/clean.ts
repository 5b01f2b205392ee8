// Removes the worktrees that hold nothing that would be lost.
import fs from "node:fs";
import { type CommandContext, messageOf, printable } from "orchestration-kit";
import { gitOf } from "../../store/place.ts";
import type { Seat } from "../../store/team-records.ts";
import { stopIgnoringIncluded } from "../host/included.ts";
import { leftoversIn } from "../host/leftovers.ts";
import { mergeFolder, removeTrial, startFolder } from "../host/trial.ts";
import { unsavedWork } from "../host/worktrees.ts";
import { isClosed, type Team } from "../team.ts";
import { expectUser, openTeam } from "./open.ts";

interface Outcome {
  folder: string;
  keptBecause?: string;
  /** The ignored files that only this worktree has, or had. */
  ignored?: string[];
}

export async function clean(deletesIgnored: boolean, { project, terminal }: CommandContext) {
  expectUser(project, "clean");
  const team = openTeam(project);
  const git = gitOf(project);
  const { root, state } = team.run;

  async function remove(folder: string, branch: string): Promise<Outcome> {
    const unsaved = await unsavedWork(git, root, folder, branch);
    if (unsaved) return { folder, keptBecause: unsaved };
    const ignored = await leftoversIn(git, root, folder);
    const loss = `ignored files that are nowhere else: ${ignored.join(", ")}`;
    if (ignored.length > 0 && !deletesIgnored && !(await confirm(terminal, `${folder} has ${loss}. Delete them?`)))
      return { folder, ignored, keptBecause: `it has ${loss}. To delete them too, add --ignored` };
    await git.runIn(root, "worktree", "remove", folder);
    return { folder, ignored };
  }

  const worktrees: Outcome[] = [];
  for (const seat of team.store.seats.all()) {
    const { folder, branch } = seat;
    const isRemote = team.store.runs.reload({ id: seat.run }).origin !== null;
    if (isRemote || !folder || !branch || !fs.existsSync(folder)) continue;
    if (isInUse(team, seat)) worktrees.push({ folder, keptBecause: "its seat is still open" });
    else worktrees.push(await remove(folder, branch).catch((error) => ({ folder, keptBecause: messageOf(error) })));
  }
  if (state === "finished") {
    for (const folder of [mergeFolder(root), startFolder(root)]) await removeTrial(git, root, folder);
    if (worktrees.every(({ keptBecause }) => !keptBecause)) stopIgnoringIncluded(git);
  }
  return { worktrees, text: worktrees.map(describe).join("\n") || "The team has no worktrees." };
}

function isInUse(team: Team, seat: Seat): boolean {
  const hasTurn = team.openTurns().some((turn) => turn.seat.split("/")[0] === seat.address);
  return seat.run === team.run.id && (!isClosed(seat) || hasTurn);
}

function describe({ folder, keptBecause, ignored = [] }: Outcome): string {
  if (keptBecause) return `Kept ${folder}: ${keptBecause}.`;
  return ignored.length > 0 ? `Removed ${folder}, with ${ignored.join(", ")}.` : `Removed ${folder}.`;
}

/** With nobody there to ask, the answer is no. */
async function confirm(terminal: CommandContext["terminal"], question: string): Promise<boolean> {
  if (!terminal?.input.isTTY || !terminal.output.isTTY || terminal.wantsJson) return false;
  const { input, output } = terminal;
  const reader = (await import("node:readline")).createInterface({ input, output });
  reader.on("SIGINT", () => reader.close());
  reader.setPrompt(`${printable(question)} [y/N] `);
  reader.prompt();
  const { value } = await reader[Symbol.asyncIterator]().next();
  reader.close();
  return /^y(?:es)?$/i.test(value?.trim() ?? "");
}
