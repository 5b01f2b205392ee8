// A lock file that names its holder, so that the commit after a killed run need not wait. proper-lockfile knows only a
// lock's age, and would make that commit wait for seconds. Loading it would also add some 20 ms to every commit.
import fs from "node:fs";
import path from "node:path";
import { codeOf } from "../../errors.ts";
import { attempt, isRunning, lstat, succeeds } from "../../files.ts";
import type { StateFolder } from "../../state.ts";

export const LOCK = "lock";
const POLL_MS = 15;
/**
 * A holder that has shown no sign of life for this long is suspended, or its id has passed to another process. Writes
 * are atomic, so breaking a live lock corrupts nothing.
 */
const ABANDONED_AFTER_MS = 8000;
/** Time for a holder to write its id into the file that it has just made. */
const UNSIGNED_FOR_MS = 1000;

/** Runs `work` while no other run in this worktree does. Where no lock can be made, it runs without one. */
export async function withLock<Value>(state: StateFolder, work: () => Promise<Value>): Promise<Value> {
  const file = path.join(state.path, LOCK);
  const isHeld = state.create() && (await acquire(file));
  try {
    return await work();
  } finally {
    if (isHeld && holderOf(file) === process.pid) attempt(() => fs.unlinkSync(file));
  }
}

/** Touches the lock during a long run. Otherwise a waiting run would take it for abandoned, and break it. */
export function keepLock(state: StateFolder): void {
  const file = path.join(state.path, LOCK);
  if (holderOf(file) === process.pid) attempt(() => fs.utimesSync(file, new Date(), new Date()));
}

async function acquire(file: string): Promise<boolean> {
  for (;;) {
    try {
      fs.writeFileSync(file, String(process.pid), { flag: "wx" });
      return true;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") return false;
    }
    if (!isAbandoned(file)) await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    else if (!succeeds(() => fs.rmSync(file, { force: true }))) return false;
  }
}

function isAbandoned(file: string): boolean {
  const before = lstat(file);
  const holder = holderOf(file);
  if (!before) return false;
  const age = Math.abs(Date.now() - before.mtimeMs);
  const isLeft = holder ? !isRunning(holder) || age > ABANDONED_AFTER_MS : age > UNSIGNED_FOR_MS;
  // The holder may have let go and exited meanwhile, and a third run have taken its place.
  return isLeft && lstat(file)?.mtimeMs === before.mtimeMs;
}

const holderOf = (file: string): number => Number(attempt(() => fs.readFileSync(file, "utf8")));
