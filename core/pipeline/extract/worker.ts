// A helper thread: it extracts each batch that it is sent, in order, and answers with a segment of the cache.
// As a process of its own, it tries one file that might crash it.
import { on } from "node:events";
import { isMainThread, type MessagePort, threadId, Worker, workerData } from "node:worker_threads";
import type { Catalog } from "../../api/config.ts";
import type { Entry } from "../../cache/entry.ts";
import { encodeSegment } from "../../cache/segment.ts";
import { configure } from "../../config/configuration.ts";
import type { ConfigPolicy } from "../../config/read.ts";
import type { Settings } from "../../config/saved.ts";
import { locate, plainFolder } from "../../location.ts";
import { activeLanguages } from "../registries.ts";
import { languageOfScript, shebangOf } from "../snapshot/scripts.ts";
import { CrashGuard, extractWorker } from "./crash-guard.ts";
import { extractFile, type Head, skipped } from "./extract-file.ts";

/** What a thread needs to load the same plugins as the main one, since functions cannot be sent to it. */
export interface ThreadSetup {
  root: string;
  isRepo: boolean;
  policy: ConfigPolicy;
  settings: Settings;
}

export interface Rehearsal extends ThreadSetup {
  file: string;
  bytes: Uint8Array;
}

/** Well under the real run's stack, so that a file which passes here has room to spare there. */
const REHEARSAL_STACK_MB = process.platform === "win32" ? 0.9 : 4;

export type Request = [path: string, content: Uint8Array][];

export interface Reply {
  segment: Uint8Array;
  /** For each file, in order, a line for each plugin that threw. */
  failures: string[][];
}

export async function serveExtraction(catalog: Catalog): Promise<void> {
  if (isMainThread) return startRehearsal();
  const task: Rehearsal | (ThreadSetup & { port: MessagePort }) = workerData;
  const { root, isRepo, policy, settings } = task;
  const location = isRepo ? locate(root) : plainFolder(root);
  const configuration = await configure(location, catalog, policy, settings);
  const host = await configuration.host(["languages", "extract"]);
  const languages = activeLanguages(host);
  const extract = (path: string, bytes: Uint8Array, guard?: CrashGuard) => {
    const active = languages.find(({ matches }) => matches(path)) ?? languageOfScript(shebangOf(bytes), languages);
    return active
      ? extractFile(host, active, path, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), guard)
      : skipped("no language");
  };
  if ("file" in task) {
    await extract(task.file, task.bytes);
    // A plugin may have left a timer running.
    process.exit();
  }

  const { port } = task;
  const guard = new CrashGuard(location.state, { root, isRepo, policy, settings }, threadId);
  for await (const [request] of on(port, "message") as AsyncIterable<[Request]>) {
    const entries = new Map<string, Entry<Head>>();
    const failures: string[][] = [];
    for (const [path, content] of request) {
      const outcome = await extract(path, content, guard);
      entries.set(path, outcome.entry);
      failures.push(outcome.failures);
    }
    port.postMessage({ segment: Buffer.concat(encodeSegment(entries)), failures } satisfies Reply);
  }
}

/** On a thread, because only a thread's stack can be given a size. */
async function startRehearsal(): Promise<void> {
  const [{ deserialize }, { buffer }] = await Promise.all([import("node:v8"), import("node:stream/consumers")]);
  const rehearsal: Rehearsal = deserialize(await buffer(process.stdin));
  new Worker(extractWorker(), { workerData: rehearsal, resourceLimits: { stackSizeMb: REHEARSAL_STACK_MB } });
}
