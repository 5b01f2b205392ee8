// A helper thread: it extracts each batch that it is sent, in order, and answers with a segment of the cache.
import { on } from "node:events";
import { type MessagePort, workerData } from "node:worker_threads";
import type { Catalog } from "../../api/config.ts";
import type { Entry } from "../../cache/entry.ts";
import { encodeSegment } from "../../cache/segment.ts";
import type { PluginRecord } from "../../config/saved.ts";
import { Host } from "../../host.ts";
import { activeLanguages } from "../registries.ts";
import { extractFile, type Head, skipped } from "./extract-file.ts";

export interface WorkerSetup {
  /** All built in. */
  plugins: PluginRecord[];
  port: MessagePort;
}

export type Request = [path: string, content: Uint8Array][];

export interface Reply {
  segment: Uint8Array;
  /** For each file. */
  failures: string[][];
}

export async function serveExtraction(catalog: Catalog): Promise<void> {
  const { plugins, port }: WorkerSetup = workerData;
  const host = new Host();
  for (const [order, { name, options, identity }] of plugins.entries()) {
    const factory = await catalog.plugins[name]?.();
    if (factory) host.add({ plugin: factory(options as never), identity }, order);
  }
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
