// Gemini CLI fires `PreCompress` before every request, compressed or not, and nothing after. Its transcript tells.
import fs from "node:fs";
import { attempt } from "../../core/files.ts";
import type { SessionMemory } from "../agent/memory.ts";

/** The tag round the summary that takes the history's place. */
const SUMMARY = "<state_snapshot>";

/** Reads only what has been added since the last look. */
export function wasCompacted(transcript: string | undefined, memory: SessionMemory): boolean {
  const seen = Number(memory.read("transcript")) || 0;
  const added = transcript ? attempt(() => bytesFrom(transcript, seen)) : undefined;
  if (!added?.length) return false;
  memory.write("transcript", String(seen + added.length));
  return added.includes(SUMMARY);
}

function bytesFrom(file: string, start: number): Buffer {
  const descriptor = fs.openSync(file, "r");
  try {
    const bytes = Buffer.allocUnsafe(Math.max(0, fs.fstatSync(descriptor).size - start));
    return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    fs.closeSync(descriptor);
  }
}
