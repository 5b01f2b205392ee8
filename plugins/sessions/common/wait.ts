import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 100;

/** Returns when the condition holds, or when the patience is used up. */
export async function waitUntil(holds: () => boolean, patienceMs = Infinity): Promise<void> {
  for (const end = Date.now() + patienceMs; !holds() && Date.now() < end; ) await sleep(POLL_MS);
}
