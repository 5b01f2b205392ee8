// Keeps a text from being sent to a session twice.
import type { Journal } from "./journal.ts";

/** Notes that the session holds a text. Returns false if it has held it since its last compaction. */
export function markSent(journal: Journal, text: string): boolean {
  if (hasBeenSent(journal, text)) return false;
  journal.add({ type: "sent", digest: checksum(text) });
  return true;
}

export function hasBeenSent(journal: Journal, text: string): boolean {
  const digest = checksum(text);
  return journal.all("sent", "compacted", "subagent").some((note) => note.digest === digest);
}

/** FNV-1a. It only tells a few texts apart, which is no reason to load `node:crypto`. */
function checksum(text: string): string {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return `${text.length}:${hash >>> 0}`;
}
