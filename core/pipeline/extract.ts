import type { SkippedFile } from "../api/map.ts";
import type { Cache } from "../cache/cache.ts";
import type { Entry } from "../cache/segment.ts";
import { digest } from "../hash.ts";
import type { Host } from "../host.ts";
import { type Snapshot, TOO_LARGE } from "../snapshot/snapshot.ts";
import { extractFile, type Head, skipped } from "./extract-file.ts";
import { FileRecord } from "./file.ts";
import type { ActiveLanguage } from "./registries.ts";

/** Files read at a time, which bounds the memory that their text takes. */
const BATCH = 256;

export interface Reporter {
  warn(message: string): void;
  progress?(done: number, total: number): void;
}

export interface Job {
  path: string;
  active: ActiveLanguage;
}

export interface Extracted {
  files: FileRecord[];
  skipped: SkippedFile[];
  /** An earlier version of a file, if the cache still has it. */
  earlier(job: Job, id: string): FileRecord | undefined;
}

export async function extractAll(
  jobs: readonly Job[],
  { snapshot, cache, host, reporter }: { snapshot: Snapshot; cache: Cache<Head>; host: Host; reporter: Reporter },
): Promise<Extracted> {
  const identities = new Map<ActiveLanguage, string>();
  const keyOf = ({ path, active }: Job, id = snapshot.id(path)) => {
    if (!identities.has(active)) identities.set(active, digest(...active.identity).slice(0, 12));
    return `${identities.get(active)}${id}${path}`;
  };
  const entries = new Map<Job, Entry<Head> | undefined>(jobs.map((job) => [job, cache.get(keyOf(job))]));
  const missing = jobs.filter((job) => !entries.get(job));

  for (let start = 0; start < missing.length; start += BATCH) {
    const batch = missing.slice(start, start + BATCH);
    const contents = snapshot.contents(batch.map(({ path }) => path));
    for (const [at, job] of batch.entries()) {
      const content = contents[at] ?? TOO_LARGE;
      const isRead = Buffer.isBuffer(content);
      const { entry, failures } = isRead
        ? await extractFile(host, job.active, job.path, content)
        : skipped(content.skip);
      entries.set(job, entry);
      for (const failure of failures) reporter.warn(`${job.path}: ${failure}`);
      if (isRead ? failures.length === 0 : content === TOO_LARGE) cache.set(keyOf(job), entry);
      reporter.progress?.(start + at + 1, missing.length);
    }
  }

  const result: Extracted = {
    files: [],
    skipped: [],
    earlier: (job, id) => FileRecord.from(job.path, id, job.active.language.name, cache.get(keyOf(job, id))),
  };
  for (const [{ path, active }, entry] of entries) {
    const file = FileRecord.from(path, snapshot.id(path) ?? "", active.language.name, entry);
    if (file) result.files.push(file);
    else if (entry && "skip" in entry.head) result.skipped.push({ path, reason: entry.head.skip });
  }
  return result;
}
