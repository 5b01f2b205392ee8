// What the maps on disk were made from, so that a run with nothing to do can tell at once.
import path from "node:path";
import type { WrittenMaps } from "../../api/project.ts";
import { attempt, fingerprint, lstat } from "../../files.ts";
import type { Location } from "../../location.ts";

export interface RunRecord extends WrittenMaps {
  /** Covers the snapshot and the config. */
  input: string;
  /** Of each output, as it was written. */
  fingerprints: string[];
  cycles: number;
  skipped: number;
}

const NAME = "run";

const fingerprintsOf = ({ folder }: Location, outputs: readonly string[]) =>
  outputs.map((name) => fingerprint(lstat(path.join(folder, name))));

/** Two lines of JSON. The second has the paths, which are most of it and which few readers want. */
export function loadRecord(location: Location): RunRecord | undefined {
  const bytes = location.state.read(NAME);
  const end = bytes?.indexOf("\n") ?? -1;
  const record: RunRecord | undefined = attempt(() => JSON.parse(bytes?.toString("utf8", 0, end) ?? ""));
  if (!Array.isArray(record?.outputs) || !Array.isArray(record.fingerprints)) return undefined;
  let paths: string[] | undefined;
  return {
    ...record,
    get paths() {
      paths ??= attempt(() => JSON.parse(bytes?.toString("utf8", end) ?? ""));
      return paths ?? [];
    },
  };
}

export function saveRecord(location: Location, { paths, ...run }: Omit<RunRecord, "fingerprints">): RunRecord {
  const record = { ...run, fingerprints: fingerprintsOf(location, run.outputs) };
  location.state.write(NAME, `${JSON.stringify(record)}\n${JSON.stringify(paths)}`);
  return { ...record, paths };
}

/** Whether the files on disk are still those that the run wrote. */
export const isIntact = (location: Location, record: RunRecord): boolean =>
  fingerprintsOf(location, record.outputs).join() === record.fingerprints.join();
