// Runs turns as processes of this machine. They print to files and lead their own groups, so they outlive the loop.

import { type ChildProcess, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { type Git, type Launcher, messageOf, packagePath, shellQuote, writeAtomic } from "orchestration-kit";
import { attempt } from "../../../../core/files.ts";
import { installedNode } from "../../../../core/installed-node.ts";
import { seatVariables } from "../../common/caller.ts";
import { identify, isAlive } from "../../common/process.ts";
import type { Turn } from "../../store/team-records.ts";
import { variablesFor } from "../../walks/venv.ts";
import type { Launch, Runner } from "../loop/world.ts";
import { endFamily } from "./family.ts";

export interface Host {
  git: Git;
  launcher: Launcher;
  root: string;
  commonDir: string;
  /** The store's folder. */
  folder: string;
  warn(message: string): void;
}

/** Waits for a line from the loop. If the loop dies first, the pipe closes and the client never starts. */
const GATE = 'read -r _ || exit 0; cd "$1" || exit; prompt=$2; shift 2; exec "$@" < "$prompt"';

const TAIL_BYTES = 512 * 1024;

export const ORCH_COMMAND = [installedNode(), packagePath("dist", "bin", "orch.cjs")] as const;

export const turnFile = (storeFolder: string, { id }: Turn, ending = "jsonl"): string =>
  path.join(storeFolder, "turns", `${id}.${ending}`);

export function localRunner(host: Host): Runner {
  const fileOf = (turn: Turn, ending: string) => turnFile(host.folder, turn, ending);
  const peeks = new Map<number, { size: number; seen: ReturnType<Runner["peek"]> }>();
  return {
    isAlive,

    start(launch, onSpawn) {
      const { turn, command, request, prompt } = launch;
      const { args, env } = commandLine(host, launch);
      fs.mkdirSync(path.join(host.folder, "turns"), { recursive: true, mode: 0o700 });
      fs.writeFileSync(fileOf(turn, "prompt"), prompt);
      const output = fs.openSync(fileOf(turn, "jsonl"), "w");
      // It leaves a turn with no process and this for its output, which the next tick counts as a fault.
      const noteError = (error: unknown) => fs.appendFileSync(fileOf(turn, "jsonl"), messageOf(error));
      let child: ChildProcess | undefined;
      try {
        const shellArgs = ["-c", GATE, "orch", request.cwd, fileOf(turn, "prompt"), command, ...args];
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
    },

    peek(turn) {
      const { size = 0, mtimeMs } = fs.statSync(fileOf(turn, "jsonl"), { throwIfNoEntry: false }) ?? {};
      const known = peeks.get(turn.id);
      const seen =
        known?.size === size ? known.seen : { heardAt: mtimeMs, ...host.launcher.peek(fileOf(turn, "jsonl")) };
      peeks.set(turn.id, { size, seen });
      return seen;
    },

    progress: (turn) => host.launcher.progress(fileOf(turn, "jsonl")),

    activities: (turn) => lastLines(fileOf(turn, "jsonl")).flatMap(host.launcher.activities),

    async end(turn) {
      peeks.delete(turn.id);
      if (turn.process)
        await endFamily(turn.process, { folder: host.root, variable: `ORCH_TURN=${markOf(host, turn)}` });
      return host.launcher.report(fileOf(turn, "jsonl"));
    },

    discard(turn) {
      for (const ending of ["prompt", "jsonl"]) fs.rmSync(fileOf(turn, ending), { force: true });
    },
  };
}

/** The first may be cut, and then shows nothing. */
function lastLines(file: string): string[] {
  const descriptor = attempt(() => fs.openSync(file, "r"));
  if (descriptor === undefined) return [];
  try {
    const { size } = fs.fstatSync(descriptor);
    const bytes = Buffer.alloc(Math.min(size, TAIL_BYTES));
    fs.readSync(descriptor, bytes, 0, bytes.length, size - bytes.length);
    return bytes.toString().split("\n");
  } finally {
    fs.closeSync(descriptor);
  }
}

const markOf = ({ commonDir }: Host, { id }: Turn) => `${id}@${commonDir}`;

/** The client's arguments, and an environment that names the seat and has this very `orch` first on PATH. */
export function commandLine(host: Host, { request, caller, turn, tools }: Launch) {
  const served = tools && { server: [...ORCH_COMMAND, "mcp"], commands: tools };
  const { args, env } = host.launcher.prepare({ ...request, tools: served });
  const inherited = { ...process.env, ...variablesFor(request.cwd) };
  const PATH = [binFolder(host), inherited.PATH].filter(Boolean).join(path.delimiter);
  const own = { ...seatVariables(host.commonDir, caller), ORCH_TURN: markOf(host, turn), PATH };
  return { args, env: { ...inherited, ...env, ...own } };
}

function binFolder({ folder }: Host): string {
  const bin = path.join(folder, "bin");
  const orch = ORCH_COMMAND.map((word) => shellQuote(word)).join(" ");
  fs.mkdirSync(bin, { recursive: true });
  writeAtomic(path.join(bin, "orch"), `#!/bin/sh\nexec ${orch} "$@"\n`, { mode: 0o755 });
  return bin;
}
