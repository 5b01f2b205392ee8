// From a command's project to the current run, and to the caller's place in it.
import fs from "node:fs";
import { type Launcher, type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { isAlive } from "../../common/process.ts";
import { seatOf } from "../../common/writer.ts";
import { existingStore } from "../../store/store.ts";
import { ORCH, Team, USER } from "../team.ts";
import { hideAddress } from "../workers/address.ts";
import { workerFolder } from "../workers/worker/identity.ts";

export function findTeam(project: Project): Team | undefined {
  const store = existingStore(project);
  const run = store?.runs.last();
  return store && run && new Team(store, run);
}

export function openTeam(project: Project): Team {
  const team = findTeam(project);
  if (team) return team;
  throw new UserError("no team has been started here.", remedyForNoTeam(project));
}

export const remedyForNoTeam = ({ git }: Project): string =>
  git && fs.existsSync(workerFolder(git))
    ? "This clone is a worker. Run the command at home, where the team was started."
    : "Start one: orch team start PLAN.md --budget USD";

/** One transaction, on behalf of the caller's address. */
export function act<Result>(project: Project, work: (team: Team, by: string) => Result): Result {
  const team = openTeam(project);
  const caller = callerOf(project);
  return team.change(() => {
    reportOldLoop(team);
    return work(team, caller ? seatOf(team.store, caller).address : USER);
  });
}

/** A loop that recorded no build is too old to notice an upgrade. A seat cannot replace it, so the user is told once. */
function reportOldLoop(team: Team): void {
  const { id, loop } = team.run;
  if (loop?.build || !isAlive(loop) || team.store.log.last({ run: id, kind: "old-loop" })) return;
  team.log(ORCH, "old-loop", "");
  team.notify("failed", "The loop still runs the version from before your upgrade. To replace it: orch team resume");
}

export function expectUser(project: Project, command: string): void {
  if (!callerOf(project)) return;
  throw new UserError(`only the user can run \`orch team ${command}\`.`, "If it is needed, use `orch team ask`.");
}

/** Every command that starts a session or a test comes through here first. */
export async function launcherOf({ client }: Project): Promise<Launcher> {
  hideAddress();
  if (process.platform === "win32") throw new UserError("a team needs Linux or macOS.", "On Windows, run it in WSL.");
  if (!client) throw new UserError("there is no agent client to launch.", "Run this through the `orch` command.");
  return client.launcher();
}
