// Shares a large first run with other threads. `worker.ts` is their side.
import os from "node:os";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";
import { bufferSource, Segment } from "../../cache/segment.ts";
import { messageOf } from "../../errors.ts";
import { extractWorker } from "./crash-guard.ts";
import type { Job } from "./extract-all.ts";
import type { Head, Outcome } from "./extract-file.ts";
import type { Reply, Request, ThreadSetup } from "./worker.ts";

const MAX_HELPERS = 3;
const FILES_PER_HELPER = 1000;
/** Batches that a helper holds, so that it has work while this thread is busy with its own. */
const QUEUED = 3;
/** The main thread's size. With less, a deeply nested file would parse there and overflow the stack of a helper. */
const STACK_MB = 8;

type Batch = [Job, Buffer][];
type Finish = (job: Job, outcome: Outcome) => void;

/** Starts none unless every plugin involved has opted in: code may count on running once, and on the main thread. */
export function startHelpers(setup: ThreadSetup, files: number, warn: (message: string) => void): Helper[] {
  const involved = setup.settings.plugins.filter(({ taps }) => taps.includes("languages") || taps.includes("extract"));
  if (!involved.every(({ threads }) => threads)) return [];
  const count = Math.min(os.availableParallelism() - 1, Math.ceil(files / FILES_PER_HELPER), MAX_HELPERS);
  return Array.from({ length: count }, () => new Helper(setup, warn));
}

export class Helper {
  readonly #channel = new MessageChannel();
  readonly #worker: Worker;
  readonly #ended: Promise<unknown>;
  readonly #pending: Batch[] = [];

  constructor(setup: ThreadSetup, warn: (message: string) => void) {
    const port = this.#channel.port2;
    this.#worker = new Worker(extractWorker(), {
      workerData: { ...setup, port },
      transferList: [port],
      resourceLimits: { stackSizeMb: STACK_MB, maxYoungGenerationSizeMb: 96 },
    });
    this.#ended = new Promise((resolve) => this.#worker.on("exit", resolve));
    this.#worker.on("error", (error) => warn(`a helper thread failed, so this run is slower: ${messageOf(error)}`));
    this.#worker.unref();
  }

  /** Takes in what the helper has finished, and tops up its queue. Never waits. */
  supply(take: () => Batch | undefined, finish: Finish): void {
    const port = this.#channel.port1;
    while (true) {
      const received = receiveMessageOnPort(port);
      if (!received) break;
      this.#accept(received.message, finish);
    }
    while (this.#pending.length < QUEUED) {
      const batch = take();
      if (!batch) return;
      this.#pending.push(batch);
      port.postMessage(batch.map(([{ path }, bytes]) => [path, new Uint8Array(bytes)]) satisfies Request);
    }
  }

  /** Waits for the rest. Returns the files that it left undone, if it died. */
  async drain(finish: Finish): Promise<Batch> {
    const port = this.#channel.port1;
    this.#worker.ref();
    const done = new Promise<void>((resolve) => {
      port.on("message", (reply: Reply) => {
        this.#accept(reply, finish);
        if (this.#pending.length === 0) resolve();
      });
    });
    if (this.#pending.length > 0) await Promise.race([done, this.#ended]);
    port.close();
    this.#worker.unref();
    return this.#pending.splice(0).flat();
  }

  #accept({ segment: bytes, failures }: Reply, finish: Finish): void {
    const fail = (): never => {
      throw new Error("a helper thread sent a damaged result");
    };
    const segment = new Segment<Head>(bufferSource(bytes, fail));
    const batch = this.#pending.shift() ?? [];
    for (const [at, [job]] of batch.entries()) {
      finish(job, { entry: segment.entry(segment.rowOf(job.path)), failures: failures[at] ?? [] });
    }
  }
}
