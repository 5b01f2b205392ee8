// Tells one process from a later one with the same pid.

import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { onPath } from "../../../core/programs.ts";
import type { ProcessId } from "../store/records.ts";

export interface ProcessInfo extends ProcessId {
  parent: number;
  group: number;
}

export function identify(pid: number): ProcessId | undefined {
  if (process.platform === "win32") return bySignal(pid);
  const found = process.platform === "linux" ? fromProc(pid) : fromPs(["-p", String(pid)])[0];
  if (found) return { pid, started: found.started };
  const canList = process.platform === "linux" ? fromProc(process.pid) : fromPs(["-p", String(process.pid)])[0];
  return canList ? undefined : bySignal(pid);
}

/** Where processes cannot be listed. Signal 0 shows that a pid is in use, though not since when. */
function bySignal(pid: number): ProcessId | undefined {
  // To `kill`, any other number names a group.
  if (!(pid > 0)) return undefined;
  try {
    process.kill(pid, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPERM") return undefined;
  }
  return { pid, started: "" };
}

export const isSame = (a: ProcessId | null | undefined, b: ProcessId | null | undefined): boolean =>
  Boolean(a && b && a.pid === b.pid && a.started === b.started);

export const isAlive = (id: ProcessId | null | undefined): boolean => Boolean(id && isSame(id, identify(id.pid)));

export function allProcesses(): ProcessInfo[] {
  if (process.platform !== "linux") return fromPs(["-A"]);
  return fs.readdirSync("/proc").flatMap((name) => (/^\d+$/.test(name) && fromProc(Number(name))) || []);
}

let boot: string | undefined;

function fromProc(pid: number): ProcessInfo | undefined {
  try {
    const stat = fs.readFileSync(`/proc/${pid}/stat`, "utf8");
    // The program's name comes first, in brackets, and may itself hold spaces and brackets.
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (fields[0] === "Z") return undefined;
    // The start time counts from the boot.
    boot ??= fs.readFileSync("/proc/sys/kernel/random/boot_id", "utf8").slice(0, 8);
    return { pid, parent: Number(fields[1]), group: Number(fields[2]), started: `${boot}:${fields[19]}` };
  } catch {
    return undefined;
  }
}

export function fromPs(selection: string[]): ProcessInfo[] {
  const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" };
  const [ps] = onPath("ps");
  if (!ps) return [];
  const { stdout } = spawnSync(ps, [...selection, "-o", "pid=,ppid=,pgid=,stat=,lstart="], { encoding: "utf8", env });
  return (stdout ?? "").split("\n").flatMap((line) => {
    const [pid, parent, group, state, ...started] = line.trim().split(/\s+/);
    if (!state || state.startsWith("Z")) return [];
    return { pid: Number(pid), parent: Number(parent), group: Number(group), started: started.join(" ") };
  });
}
