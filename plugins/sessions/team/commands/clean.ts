import fs from "node:fs";
import type { Project } from "orchestration-kit";
import { removeIfMerged } from "../host/worktrees.ts";
import { isClosed } from "../team.ts";
import { expectUser, openTeam } from "./open.ts";

export function clean(project: Project) {
  expectUser(project, "clean");
  const team = openTeam(project);
  const isOver = (seat: { run: number }) => seat.run !== team.run.id;
  const worktrees = team.store.seats.all().flatMap((seat) => {
    const { folder, branch, address } = seat;
    if (!folder || !branch || !fs.existsSync(folder)) return [];
    const hasTurn = team.openTurns().some((turn) => turn.seat.split("/")[0] === address);
    const isInUse = !isOver(seat) && (!isClosed(seat) || hasTurn);
    return { folder, keptBecause: isInUse ? "its seat is still open" : removeIfMerged(team.run.root, folder, branch) };
  });
  const lines = worktrees.map(({ folder, keptBecause }) =>
    keptBecause ? `Kept ${folder}: ${keptBecause}.` : `Removed ${folder}.`,
  );
  return { worktrees, text: lines.join("\n") || "The team has no worktrees." };
}
