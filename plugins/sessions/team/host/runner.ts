// Runs turns as processes of this machine. They print to files and lead their own groups, so they outlive the loop.

import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { messageOf, shellQuote, type TurnReport, UserError, writeAtomic } from "orchestration-kit";
import { seatVariables } from "../../common/caller.ts";
import { describeWorktree } from "../../common/changes.ts";
import { identify, isAlive } from "../../common/process.ts";
import type { ProcessId } from "../../store/records.ts";
import type { Turn } from "../../store/team-records.ts";
import { variablesFor } from "../../walks/venv.ts";
import type { Fork, Launch, Runner } from "../loop/world.ts";
import { endFamily } from "./family.ts";
import { type Host, ORCH_COMMAND } from "./host.ts";
import { outputReader, turnFile } from "./output.ts";
import { prepareWorktree } from "./worktrees.ts";

/** Waits for a line from the loop. If the loop dies first, the pipe closes and the client never starts. */
const GATE = 'read -r _ || exit 0; cd "$1" || exit; prompt=$2; shift 2; exec "$@" < "$prompt"';

export function localRunner(host: Host): Runner {
  const { git, root, launcher } = host;
  return {
    ...outputReader(host),
    worktreeOf: ({ folder }) => (folder && fs.existsSync(folder) ? "ready" : "missing"),
    prepare: ({ branch }, run) => prepareWorktree(git, branch as string, run),
    describe: ({ folder }) => describeWorktree(git, folder ?? root),
    start: (launch, onSpawn) => start(host, launch, onSpawn),
    attend: (launch) => attend(host, launch),
    fork: (fork, command) => askFork(host, fork, command),
    isRunning: (turn) => isAlive(turn.process),
    async end(turn) {
      if (turn.process) await endFamily(turn.process, { folder: root, variable: `ORCH_TURN=${markOf(host, turn)}` });
      return launcher.report(turnFile(host, turn));
    },
  };
}

function start(host: Host, launch: Launch, onSpawn: (process: ProcessId) => void): void {
  const { turn, command, request, prompt } = launch;
  const { args, env } = commandLine(host, launch);
  const promptFile = turnFile(host, turn, "prompt");
  fs.mkdirSync(path.dirname(promptFile), { recursive: true, mode: 0o700 });
  fs.writeFileSync(promptFile, prompt);
  const output = fs.openSync(turnFile(host, turn), "w");
  // It leaves a turn with no process and this for its output, which the next tick counts as a fault.
  const noteError = (error: unknown) => fs.appendFileSync(turnFile(host, turn), messageOf(error));
  let child: ChildProcess | undefined;
  try {
    const shellArgs = ["-c", GATE, "orch", request.cwd, promptFile, command, ...args];
    child = spawn("/bin/sh", shellArgs, { env, detached: true, stdio: ["pipe", output, output] });
    child.on("error", noteError);
    child.stdin?.on("error", () => {});
    child.unref();
    const id = child.pid === undefined ? undefined : identify(child.pid);
    if (id) onSpawn(id);
    child.stdin?.end(id ? "go\n" : "");
  } catch (error) {
    child?.stdin?.end();
    noteError(error);
  } finally {
    fs.closeSync(output);
  }
}

async function attend(host: Host, launch: Launch): Promise<ProcessId | null> {
  const { command, request } = launch;
  const { args, env } = commandLine(host, launch);
  const child = spawn(command, args, { cwd: request.cwd, env, stdio: "inherit" });
  await once(child, "spawn").catch((cause) => {
    throw new UserError(`\`${command}\` did not start: ${messageOf(cause)}.`, "Check options.team.command.", { cause });
  });
  return (child.pid && identify(child.pid)) || null;
}

async function askFork(
  { launcher, folder, root }: Host,
  { request, prompt }: Fork,
  command: string,
): Promise<TurnReport> {
  const cwd = fs.existsSync(request.cwd) ? request.cwd : root;
  const { args, env } = launcher.prepare({ ...request, cwd });
  const file = path.join(folder, `recall-${randomUUID()}.jsonl`);
  const output = fs.openSync(file, "w", 0o600);
  try {
    const child = spawn(command, args, {
      cwd,
      env: { ...process.env, ...env, ORCH_SEAT: undefined },
      stdio: ["pipe", output, output],
    });
    // A client that refuses its arguments reads no input, and its output says why.
    child.stdin?.on("error", () => {});
    child.stdin?.end(prompt);
    await once(child, "close");
    return launcher.report(file);
  } finally {
    fs.closeSync(output);
    fs.rmSync(file);
  }
}

const markOf = ({ commonDir, placement }: Host, { id }: Turn) => `${id}@${placement ?? commonDir}`;

/** The client's arguments, and an environment that names the seat and has this very `orch` first on PATH. */
function commandLine(host: Host, { request, caller, turn, tools }: Launch) {
  const served = tools && { server: [...ORCH_COMMAND, "mcp"], commands: tools };
  const { args, env } = host.launcher.prepare({ ...request, tools: served });
  const inherited = { ...process.env, ...variablesFor(request.cwd) };
  const PATH = [binFolder(host), inherited.PATH].filter(Boolean).join(path.delimiter);
  const own = {
    ...seatVariables(host.commonDir, caller),
    ORCH_TURN: markOf(host, turn),
    ORCH_TASK_STORE: host.placement && host.folder,
    PATH,
  };
  return { args, env: { ...inherited, ...env, ...own } };
}

function binFolder({ folder }: Host): string {
  const bin = path.join(folder, "bin");
  const orch = ORCH_COMMAND.map((word) => shellQuote(word)).join(" ");
  fs.mkdirSync(bin, { recursive: true });
  writeAtomic(path.join(bin, "orch"), `#!/bin/sh\nexec ${orch} "$@"\n`, { mode: 0o755 });
  return bin;
}
