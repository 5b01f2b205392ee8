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

/** Four lines of JSON: the record, then its three lists of paths. Those are most of it, so each is parsed on demand. */
export function loadRecord(location: Location): RunRecord | undefined {
  const bytes = location.state.read(NAME);
  const end = bytes?.indexOf("\n") ?? -1;
  const record: RunRecord | undefined = attempt(() => JSON.parse(bytes?.toString("utf8", 0, end) ?? ""));
  if (!Array.isArray(record?.outputs) || !Array.isArray(record.fingerprints)) return undefined;
  const lists: string[][] = [];
  const listOn = (line: number): string[] => {
    lists[line] ??= attempt(() => JSON.parse(bytes?.toString().split("\n")[line] ?? "")) ?? [];
    return lists[line] ?? [];
  };
  return {
    ...record,
    get paths() {
      return listOn(1);
    },
    get tests() {
      return listOn(2);
    },
    get configs() {
      return listOn(3);
    },
  };
}

export function saveRecord(location: Location, whole: Omit<RunRecord, "fingerprints">): RunRecord {
  const { paths, tests, configs, ...run } = whole;
  const record = { ...run, fingerprints: fingerprintsOf(location, run.outputs) };
  location.state.write(NAME, [record, paths, tests, configs].map((part) => JSON.stringify(part)).join("\n"));
  return { ...whole, ...record };
}

/** Whether the files on disk are still those that the run wrote. */
export const isIntact = (location: Location, record: RunRecord): boolean =>
  fingerprintsOf(location, record.outputs).join() === record.fingerprints.join();
