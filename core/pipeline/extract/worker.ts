// A helper thread: it extracts each batch that it is sent, in order, and answers with a segment of the cache.
import { on } from "node:events";
import { type MessagePort, workerData } from "node:worker_threads";
import type { Catalog } from "../../api/config.ts";
import type { Entry } from "../../cache/entry.ts";
import { encodeSegment } from "../../cache/segment.ts";
import { configure } from "../../config/configuration.ts";
import type { ConfigPolicy } from "../../config/read.ts";
import type { Settings } from "../../config/saved.ts";
import { locate, plainFolder } from "../../location.ts";
import { activeLanguages } from "../registries.ts";
import { extractFile, type Head, skipped } from "./extract-file.ts";

/** What a thread needs to load the same plugins as the main one, since functions cannot be sent to it. */
export interface ThreadSetup {
  root: string;
  isRepo: boolean;
  policy: ConfigPolicy;
  settings: Settings;
}

export type Request = [path: string, content: Uint8Array][];

export interface Reply {
  segment: Uint8Array;
  /** For each file, in order, a line for each plugin that threw. */
  failures: string[][];
}

export async function serveExtraction(catalog: Catalog): Promise<void> {
  const { root, isRepo, policy, settings, port }: ThreadSetup & { port: MessagePort } = workerData;
  const location = isRepo ? locate(root) : plainFolder(root);
  const configuration = await configure(location, catalog, policy, settings);
  const host = await configuration.host(["languages", "extract"]);
  const languages = activeLanguages(host);

  for await (const [request] of on(port, "message") as AsyncIterable<[Request]>) {
    const entries = new Map<string, Entry<Head>>();
    const failures: string[][] = [];
    for (const [path, content] of request) {
      const active = languages.find(({ matches }) => matches(path));
      const outcome = active
        ? await extractFile(host, active, path, Buffer.from(content.buffer))
        : skipped("no language");
      entries.set(path, outcome.entry);
      failures.push(outcome.failures);
    }
    port.postMessage({ segment: Buffer.concat(encodeSegment(entries)), failures } satisfies Reply);
  }
}
