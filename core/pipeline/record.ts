// What the maps on disk were made from, so that a run with nothing to do can tell at once.
import path from "node:path";
import type { WrittenMaps } from "../api/project.ts";
import { fingerprint, lstat } from "../files.ts";
import type { Location } from "../location.ts";

export interface RunRecord extends WrittenMaps {
  /** Covers the snapshot and the config. */
  input: string;
  /** Of each output, as it was written. */
  fingerprints: string[];
  cycles: number;
  skipped: number;
}

const NAME = "run.json";

const fingerprintsOf = ({ folder }: Location, outputs: readonly string[]) =>
  outputs.map((name) => fingerprint(lstat(path.join(folder, name))));

export function loadRecord(location: Location): RunRecord | undefined {
  const record = location.state.readJson<RunRecord>(NAME);
  return [record?.outputs, record?.paths, record?.fingerprints].every(Array.isArray) ? record : undefined;
}

export function saveRecord(location: Location, run: Omit<RunRecord, "fingerprints">): RunRecord {
  const record = { ...run, fingerprints: fingerprintsOf(location, run.outputs) };
  location.state.write(NAME, JSON.stringify(record));
  return record;
}

/** Whether the files on disk are still those that the run wrote. */
export const isIntact = (location: Location, record: RunRecord): boolean =>
  fingerprintsOf(location, record.outputs).join() === record.fingerprints.join();
