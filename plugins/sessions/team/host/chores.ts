// Work in the background, of which only one of each kind is under way at a time.
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "orchestration-kit";

const AFTER_ERROR_MS = 10_000;

export class Chores {
  readonly #running = new Map<string, Promise<void>>();
  readonly #warn: (message: string) => void;

  constructor(warn: (message: string) => void) {
    this.#warn = warn;
  }

  /** Does nothing if work of that kind is under way, or has just failed. */
  start(kind: string, work: () => Promise<void>): void {
    if (this.#running.has(kind)) return;
    const attempt = work().catch(async (error) => {
      this.#warn(`${kind}: ${messageOf(error)}`);
      await sleep(AFTER_ERROR_MS);
    });
    this.#running.set(
      kind,
      attempt.finally(() => this.#running.delete(kind)),
    );
  }

  /** Waits for a kind of chore that is under way. */
  settled(kind: string): Promise<void> | undefined {
    return this.#running.get(kind);
  }

  isBusy(): boolean {
    return this.#running.size > 0;
  }
}
