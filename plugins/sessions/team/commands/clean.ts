import fs from "node:fs";
import type { Project } from "orchestration-kit";
import { gitOf } from "../../store/place.ts";
import { removeMergeFolder } from "../host/merging.ts";
import { removeIfMerged } from "../host/worktrees.ts";
import { isClosed } from "../team.ts";
import { expectUser, openTeam } from "./open.ts";

export async function clean(project: Project) {
  expectUser(project, "clean");
  const team = openTeam(project);
  const isOver = (seat: { run: number }) => seat.run !== team.run.id;
  const worktrees: { folder: string; keptBecause?: string }[] = [];
  for (const seat of team.store.seats.all()) {
    const { folder, branch, address } = seat;
    if (!folder || !branch || !fs.existsSync(folder)) continue;
    const hasTurn = team.openTurns().some((turn) => turn.seat.split("/")[0] === address);
    const isInUse = !isOver(seat) && (!isClosed(seat) || hasTurn);
    const keptBecause = isInUse
      ? "its seat is still open"
      : await removeIfMerged(gitOf(project), team.run.root, folder, branch);
    worktrees.push({ folder, keptBecause });
  }
  if (team.run.state === "finished") await removeMergeFolder(gitOf(project), team.run.root);
  const lines = worktrees.map(({ folder, keptBecause }) =>
    keptBecause ? `Kept ${folder}: ${keptBecause}.` : `Removed ${folder}.`,
  );
  return { worktrees, text: lines.join("\n") || "The team has no worktrees." };
}
