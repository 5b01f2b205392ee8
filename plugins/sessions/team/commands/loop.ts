// Starts and runs the background process that wakes a team's seats.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureFolder, messageOf, type Project, UserError } from "orchestration-kit";
import { identify, isAlive, isSame } from "../../common/process.ts";
import { gitOf, storeFolder } from "../../store/place.ts";
import { type Host, ORCH_COMMAND } from "../host/runner.ts";
import { worldOf } from "../host/world.ts";
import { sendNotices, tick } from "../loop/tick.ts";
import type { Team } from "../team.ts";
import { expectUser, launcherOf, openTeam } from "./open.ts";

const TICK_MS = 300;
const AFTER_ERROR_MS = 10_000;

/** The loop's process id is stored before this returns. Otherwise a `stop` right afterwards would find no loop to end. */
export function startLoop(project: Project, team: Team): void {
  const { root } = team.run;
  ensureFolder(root, ".orchestration");
  team.change(() => {
    if (isAlive(team.run.loop)) return;
    const log = fs.openSync(path.join(storeFolder(project), "loop.log"), "a");
    const [node, orch] = ORCH_COMMAND;
    const child = spawn(node, [orch, "team", "loop"], { cwd: root, detached: true, stdio: ["ignore", log, log] });
    child.unref();
    fs.closeSync(log);
    team.store.runs.update(team.run, { loop: (child.pid && identify(child.pid)) || null });
  });
}

export async function loop(project: Project) {
  expectUser(project, "loop");
  const team = openTeam(project);
  const [world, own] = [worldOf(await hostOf(project, team)), identify(process.pid) ?? null];
  team.change(() => {
    const other = team.run.loop;
    if (!isSame(other, own) && isAlive(other))
      throw new UserError(`the loop is already running, as process ${other?.pid}.`, "One is all that a team needs.");
    team.store.runs.update(team.run, { loop: own });
  });
  // It gives up its place in the transaction that sees the run over, so that `resume` never counts on a dying loop.
  const leaves = () =>
    team.change(() => team.run.state !== "running" && team.store.runs.update(team.run, { loop: null }));
  while (fs.existsSync(storeFolder(project))) {
    try {
      if (!(await tick(team, world)) && leaves()) break;
      await sleep(TICK_MS);
    } catch (error) {
      // A full disk or a locked store may pass, and the sessions still need their loop.
      project.warn(`${new Date().toISOString()} ${messageOf(error)}`);
      await sleep(AFTER_ERROR_MS);
    }
  }
  await world.settled("notify");
  if (fs.existsSync(storeFolder(project))) await sendNotices(team, world);
  return { text: `The run is ${team.run.state}.` };
}

export async function hostOf(project: Project, { run }: Team): Promise<Host> {
  const folder = storeFolder(project);
  return {
    git: gitOf(project),
    launcher: await launcherOf(project),
    root: run.root,
    commonDir: path.dirname(folder),
    folder,
    warn: (message) => project.warn(`${new Date().toISOString()} ${message}`),
  };
}
