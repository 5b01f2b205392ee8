// Ends a process with all that it started, and nothing else.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { allProcesses, isAlive, isSame, type ProcessInfo } from "../../common/process.ts";
import type { ProcessId } from "../../store/records.ts";

/** How to know a process that has lost its parent and left its group, as a server started with `&` has. */
interface Mark {
  /** Only processes at work in this folder are looked into. */
  folder: string;
  /** `NAME=value`, which the whole family inherits. */
  variable: string;
}

const PATIENCE_MS = 5000;

/** With no head, only the mark shows who belongs. */
export async function endFamily(head: ProcessId | null, mark: Mark): Promise<void> {
  // A second pass finds what was started while the first was being ended.
  for (let pass = 0; pass < 3; pass++) {
    const family = familyOf(head, mark);
    if (family.length === 0) return;
    await endProcesses(family);
  }
}

/** Asks first, since the client saves its session and its cost when it is asked. */
export async function endProcesses(processes: ProcessId[]): Promise<void> {
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    for (const { pid } of processes.filter(isAlive)) {
      try {
        process.kill(pid, signal);
      } catch {
        // The process ended by itself after it was listed.
      }
    }
    for (let waited = 0; waited < PATIENCE_MS && processes.some(isAlive); waited += 25) await sleep(25);
  }
}

function familyOf(head: ProcessId | null, mark: Mark): ProcessInfo[] {
  const all = allProcesses().filter(({ pid }) => pid !== process.pid);
  const isHeadAlive = all.some((each) => isSame(each, head));
  const isMember = (each: ProcessInfo) => {
    const isInGroup = each.group === head?.pid;
    if (isSame(each, head) || (isInGroup && isHeadAlive)) return true;
    // Once the head is gone, its number may have gone to a stranger's group. Only Linux lets us check.
    if (process.platform !== "linux") return isInGroup && !all.some(({ pid }) => pid === head?.pid);
    return bearsMark(each, mark, isInGroup);
  };
  const family = new Set(all.filter(isMember));
  for (const { pid } of family) for (const each of all) if (each.parent === pid) family.add(each);
  return [...family];
}

function bearsMark({ pid }: ProcessInfo, { folder, variable }: Mark, isInGroup: boolean): boolean {
  try {
    if (!isInGroup && !`${fs.readlinkSync(`/proc/${pid}/cwd`)}/`.startsWith(`${folder}/`)) return false;
    return `\0${fs.readFileSync(`/proc/${pid}/environ`)}`.includes(`\0${variable}\0`);
  } catch {
    return false;
  }
}
