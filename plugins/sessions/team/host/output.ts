// Reads what turns print, from the files that are kept beside the store.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../../../core/files.ts";
import type { Turn } from "../../store/team-records.ts";
import type { Runner, Tail } from "../loop/world.ts";
import type { Host } from "./host.ts";

const TAIL_BYTES = 512 * 1024;

export const turnFile = ({ folder }: Host, { id }: Turn, ending = "jsonl"): string =>
  path.join(folder, "turns", `${id}.${ending}`);

export function outputReader(host: Host): Pick<Runner, "peek" | "progress" | "activities" | "follow" | "discard"> {
  const { launcher } = host;
  const peeks = new Map<number, { size: number; seen: ReturnType<Runner["peek"]> }>();
  return {
    peek(turn) {
      const { size = 0, mtimeMs } = fs.statSync(turnFile(host, turn), { throwIfNoEntry: false }) ?? {};
      const known = peeks.get(turn.id);
      const seen = known?.size === size ? known.seen : { heardAt: mtimeMs, ...launcher.peek(turnFile(host, turn)) };
      peeks.set(turn.id, { size, seen });
      return seen;
    },

    progress: (turn) => launcher.progress(turnFile(host, turn)),

    // The first line may be cut, and then shows nothing.
    activities: (turn) =>
      readPart(turnFile(host, turn), -TAIL_BYTES, TAIL_BYTES).toString().split("\n").flatMap(launcher.activities),

    follow: (turn) => attempt(() => tailOf(host, fs.openSync(turnFile(host, turn), "r"))),

    discard(turn) {
      peeks.delete(turn.id);
      for (const ending of ["prompt", "jsonl"]) fs.rmSync(turnFile(host, turn, ending), { force: true });
    },
  };
}

/** Empty if there is no such file. A negative `start` counts from the end. */
export function readPart(file: string, start: number, length: number): Buffer {
  const descriptor = attempt(() => fs.openSync(file, "r"));
  if (descriptor === undefined) return Buffer.alloc(0);
  try {
    const { size } = fs.fstatSync(descriptor);
    const from = start < 0 ? Math.max(0, size + start) : Math.min(start, size);
    const bytes = Buffer.alloc(Math.min(length, size - from));
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, from));
  } finally {
    fs.closeSync(descriptor);
  }
}

/** The loop removes a turn's file as soon as the turn has ended well. An open descriptor still reads its last lines. */
function tailOf({ launcher }: Host, descriptor: number): Tail {
  let rest = Buffer.alloc(0);
  return {
    next() {
      const bytes = Buffer.concat([rest, fs.readFileSync(descriptor)]);
      const end = bytes.lastIndexOf("\n") + 1;
      rest = bytes.subarray(end);
      return bytes.subarray(0, end).toString().split("\n").flatMap(launcher.activities);
    },
    close: () => fs.closeSync(descriptor),
  };
}
