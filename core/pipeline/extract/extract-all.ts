import type { Skip } from "../../api/language.ts";
import type { SkippedFile } from "../../api/map.ts";
import type { Cache } from "../../cache/cache.ts";
import type { Entry } from "../../cache/entry.ts";
import type { Host } from "../../host.ts";
import type { StateFolder } from "../../state.ts";
import type { ActiveLanguage } from "../registries.ts";
import { TOO_LARGE } from "../snapshot/disk.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { expectMuchParsing } from "../v8-flags.ts";
import { CrashGuard } from "./crash-guard.ts";
import { extractFile, type Head, isCurrent, type Outcome, skipped } from "./extract-file.ts";
import { FileRecord, type Neighbours } from "./file-record.ts";
import type { Overrides } from "./role.ts";
import type { Helper } from "./threads.ts";
import type { ThreadSetup } from "./worker.ts";

/** Files read at a time, and handed to a thread at a time. */
const BATCH = 32;
/** A thread has to start and warm up, which pays only from about this many files. */
const LONG_RUN = 300;

export interface Reporter {
  warn(message: string): void;
  progress?(done: number, total: number): void;
}

export interface Job {
  path: string;
  /** The index of its path in the snapshot. */
  place: number;
  id: string;
  active: ActiveLanguage;
}

export interface Extracted {
  files: FileRecord[];
  byPlace: (FileRecord | undefined)[];
  skipped: SkippedFile[];
  /** A plugin failed on some file, whose result may so differ next time. */
  hasFailures: boolean;
  /** Another version of a file, if the cache still has it. */
  earlier(path: string, id: string): FileRecord | undefined;
}

export interface ExtractInput {
  snapshot: Snapshot;
  cache: Cache<Head>;
  host: Host;
  /** Without it, all files are read on this thread. */
  threadSetup?: ThreadSetup;
  state: StateFolder;
  languages: readonly ActiveLanguage[];
  graph: Neighbours;
  overrides: Overrides;
  /** Reasons by path, from `snapshot` taps. */
  vetoes: ReadonlyMap<string, string>;
  reporter: Reporter;
}

/** The path leads, so that keys sort as jobs do. */
const keyOf = ({ path, id, active }: Job, { conversions }: Snapshot): string =>
  `${path}\0${id}${active.identity}${conversions}`;

export async function extractAll(jobs: readonly Job[], input: ExtractInput): Promise<Extracted> {
  const { cache, graph, overrides, vetoes } = input;
  const cached = (job: Job) => cache.get(keyOf(job, input.snapshot), (head) => isCurrent(head, job.active));
  const known = jobs.map((job) => {
    const veto = vetoes.get(job.path);
    return veto === undefined ? cached(job) : skipped(veto).entry;
  });
  const missing = jobs.filter((_, at) => !known[at]);
  const fresh = missing.length > 0 ? await extractMissing(missing, input) : undefined;

  const toFile = (job: Job, entry: Entry<Head> | undefined) =>
    entry && !("skip" in entry.head)
      ? new FileRecord(job, entry as Entry<Exclude<Head, Skip>>, graph, overrides)
      : undefined;
  const earlier = (path: string, id: string) =>
    input.languages
      .map((active) => ({ path, place: -1, id, active }))
      .map((job) => toFile(job, cached(job)))
      .find(Boolean);
  const result: Extracted = {
    files: [],
    byPlace: new Array(input.snapshot.paths.length),
    skipped: [],
    hasFailures: fresh?.hasFailures ?? false,
    earlier,
  };
  jobs.forEach((job, at) => {
    const entry = known[at] ?? fresh?.entries.get(job);
    const file = toFile(job, entry);
    result.byPlace[job.place] = file;
    if (file) result.files.push(file);
    else if (entry && "skip" in entry.head) result.skipped.push({ path: job.path, reason: entry.head.skip });
  });
  return result;
}

async function extractMissing(jobs: readonly Job[], input: ExtractInput) {
  const { snapshot, cache, host, reporter, threadSetup } = input;
  const entries = new Map<Job, Entry<Head>>();
  let hasFailures = false;
  const finish = (job: Job, { entry, failures }: Outcome, isCacheable = failures.length === 0) => {
    entries.set(job, entry);
    for (const failure of failures) reporter.warn(`${job.path}: ${failure}`);
    if (isCacheable) cache.set(keyOf(job, snapshot), entry);
    hasFailures ||= failures.length > 0;
    reporter.progress?.(entries.size, jobs.length);
  };

  const contents = snapshot.reader(jobs.map(({ path }) => path));
  let next = 0;
  const takeBatch = (): [Job, Buffer][] | undefined => {
    if (next >= jobs.length) return undefined;
    const batch = jobs.slice(next, next + BATCH);
    next += BATCH;
    return batch.flatMap((job): [Job, Buffer][] => {
      const content = contents();
      if (Buffer.isBuffer(content)) return [[job, content]];
      // Size is a fact about the content. Other reasons, such as a blob that this clone lacks, may pass.
      finish(job, skipped(content.skip), content === TOO_LARGE);
      return [];
    });
  };
  const guard = threadSetup && new CrashGuard(input.state, threadSetup);
  const extractHere = async (batch: [Job, Buffer][]) => {
    for (const [job, bytes] of batch) finish(job, await extractFile(host, job.active, job.path, bytes, guard));
  };

  let helpers: Helper[] = [];
  if (threadSetup && jobs.length >= LONG_RUN) {
    const { startHelpers } = await import("./threads.ts");
    expectMuchParsing();
    helpers = startHelpers(threadSetup, jobs.length, reporter.warn);
  }
  for (let batch = takeBatch(); batch; batch = takeBatch()) {
    await extractHere(batch);
    for (const helper of helpers) helper.supply(takeBatch, finish);
  }
  for (const helper of helpers) await extractHere(await helper.drain(finish));
  guard?.finish();
  return { entries, hasFailures };
}
