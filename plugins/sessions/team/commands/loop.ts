// Starts and runs the background process that wakes a team's seats.
import { spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ensureFolder, messageOf, type Project, UserError } from "orchestration-kit";
import { identify, isAlive, isSame } from "../../common/process.ts";
import { gitOf, storeFolder } from "../../store/place.ts";
import type { Run } from "../../store/team-records.ts";
import { hasOutdatedLoop, installedBuild, isUpgraded } from "../host/build.ts";
import { endProcesses } from "../host/family.ts";
import { type Host, ORCH_COMMAND } from "../host/host.ts";
import { worldOf } from "../host/world.ts";
import { sendNotices, tick } from "../loop/tick.ts";
import { ORCH, type Team } from "../team.ts";
import { addressVariable, expectAddress } from "../workers/address.ts";
import { expectUser, launcherOf, openTeam } from "./open.ts";

const TICK_MS = 300;
const AFTER_ERROR_MS = 10_000;

/** Makes sure that a loop of this build is running. Sessions work on while one of another build is replaced. */
export async function startLoop(project: Project, team: Team): Promise<void> {
  const { root, loop } = team.refresh();
  ensureFolder(root, ".orchestration");
  expectLoopCanStart(team);
  if (loop && hasOutdatedLoop(team.run)) await endProcesses([loop]);
  team.change(() => isAlive(team.run.loop) || spawnLoop(project, team));
}

/** For a command to ask before it changes anything. A loop that is running has the database's address already. */
export function expectLoopCanStart({ run }: Team): void {
  if (run.origin && (!isAlive(run.loop) || hasOutdatedLoop(run))) expectAddress();
}

/** Inside a transaction, which stores its process id. Otherwise a `stop` right afterwards would find no loop to end. */
function spawnLoop(project: Project, { store, run }: Team): void {
  const log = fs.openSync(path.join(storeFolder(project), "loop.log"), "a");
  const [node, orch] = ORCH_COMMAND;
  const env = { ...process.env, ...(run.origin && addressVariable()) };
  const child = spawn(node, [orch, "team", "loop"], {
    cwd: run.root,
    env,
    detached: true,
    stdio: ["ignore", log, log],
  });
  child.unref();
  fs.closeSync(log);
  store.runs.update(run, { loop: loopOf(child.pid) });
}

function loopOf(pid: number | undefined): Run["loop"] {
  const id = pid && identify(pid);
  return id ? { ...id, build: installedBuild() } : null;
}

export async function loop(project: Project) {
  expectUser(project, "loop");
  const team = openTeam(project);
  const own = loopOf(process.pid);
  const host = await hostOf(project, team.run.root);
  const world = worldOf(host, team);
  const link = team.run.origin ? new (await import("../workers/home/link.ts")).Link(host, team, world) : undefined;
  team.change(() => {
    const other = team.run.loop;
    if (!isSame(other, own) && isAlive(other))
      throw new UserError(`the loop is already running, as process ${other?.pid}.`, "One is all that a team needs.");
    team.store.runs.update(team.run, { loop: own });
  });
  // It gives up its place in the transaction that sees the run over, so that `resume` never counts on a dying loop.
  const leaves = () =>
    team.change(
      () => team.run.state !== "running" && !link?.isNeeded() && team.store.runs.update(team.run, { loop: null }),
    );
  while (fs.existsSync(storeFolder(project))) {
    try {
      const goesOn = await tick(team, world);
      link?.pass();
      if (!goesOn && leaves()) break;
      // Workers may keep it long after the run's end, of which the user should hear at once.
      if (!goesOn) world.chores.start("notify", () => sendNotices(team, world));
      await sleep(TICK_MS);
      if (!world.chores.isBusy() && isUpgraded(own?.build, team.run.root)) return handOverLoop(project, team);
    } catch (error) {
      // A full disk or a locked store may pass, and the sessions still need their loop.
      project.warn(`${new Date().toISOString()} ${messageOf(error)}`);
      await sleep(AFTER_ERROR_MS);
    }
  }
  await world.chores.settled("notify");
  if (fs.existsSync(storeFolder(project))) await sendNotices(team, world);
  return { text: `The run is ${team.run.state}.` };
}

/** The successor inherits this process's environment, and with it the user's key. */
function handOverLoop(project: Project, team: Team) {
  team.change(() => {
    team.log(ORCH, "upgrade", "the loop goes on in the version that is now installed");
    spawnLoop(project, team);
  });
  return { text: "orchestration-kit was upgraded, and its new loop has taken over in the background." };
}

export const openWorld = async (project: Project, team: Team) => worldOf(await hostOf(project, team.run.root), team);

export async function hostOf(project: Project, root: string): Promise<Host> {
  const folder = storeFolder(project);
  return {
    git: gitOf(project),
    launcher: await launcherOf(project),
    root,
    commonDir: gitOf(project).commonDir,
    folder,
    warn: (message) => project.warn(`${new Date().toISOString()} ${message}`),
  };
}
