// What the maps on disk were made from, so that a run with nothing to do can tell at once.
import path from "node:path";
import type { RepoMap } from "../../api/map.ts";
import type { WrittenMaps } from "../../api/project.ts";
import { attempt, fingerprint, hasSizeAndInode, lstat } from "../../files.ts";
import type { Location } from "../../location.ts";
import type { Rendered } from "../render/render.ts";
import type { Stamp } from "./stamp.ts";

export interface RunRecord extends WrittenMaps {
  /** Covers the snapshot and the config. */
  input: string;
  /** Of each output, as it was written. */
  fingerprints: string[];
  /** Of each output: "" unless it is sectioned. */
  headers: string[];
  files: number;
  cycles: number;
  skipped: number;
}

const NAME = "run";
/** Three lines of JSON, one for each list. They are large and few runs need them, so each is parsed on demand. */
const PATHS = "run-paths";
/** What pre-commit leaves for post-commit. It holds for one record. */
export const STAMP_SCRIPT = "stamp.sh";
/** Where that script notes the sha that it gave the maps. */
export const STAMPED_COMMIT = "run-commit";

const fingerprintsOf = ({ folder }: Location, outputs: readonly string[]) =>
  outputs.map((name) => fingerprint(lstat(path.join(folder, name))));

type Facts = Omit<RunRecord, "paths" | "tests" | "configs">;

export function loadRecord(location: Location): RunRecord | undefined {
  const facts = location.state.readJson<Facts>(NAME);
  const isSound = [facts?.outputs, facts?.fingerprints, facts?.headers].every(Array.isArray);
  return facts && isSound ? withLists(location, asStamped(location, facts)) : undefined;
}

/** A shell can take no fingerprints, so after the script a map is intact unless it has changed since the script's note. */
function asStamped({ state, folder }: Location, facts: Facts): Facts {
  const commit = state.read(STAMPED_COMMIT)?.toString();
  const noted = commit && lstat(path.join(state.path, STAMPED_COMMIT));
  if (!noted) return facts;
  const fingerprints = facts.outputs.map((name, at) => {
    const stats = lstat(path.join(folder, name));
    const written = facts.fingerprints[at] ?? "";
    return stats && stats.ctimeMs <= noted.mtimeMs && hasSizeAndInode(written, stats) ? fingerprint(stats) : written;
  });
  return { ...facts, commit, uncommitted: 0, fingerprints };
}

function withLists({ state }: Location, facts: Facts): RunRecord {
  const lists: string[][] = [];
  const listOn = (line: number): string[] => {
    lists[line] ??= attempt(() => JSON.parse(state.read(PATHS)?.toString().split("\n")[line] ?? "")) ?? [];
    return lists[line] ?? [];
  };
  return {
    ...facts,
    get paths() {
      return listOn(0);
    },
    get tests() {
      return listOn(1);
    },
    get configs() {
      return listOn(2);
    },
  };
}

export function saveRecord(location: Location, input: string, map: RepoMap, rendered: Rendered): RunRecord {
  const { files, commit, uncommitted } = map;
  const lists = [files, files.filter(({ test }) => test), files.filter(({ config }) => config)];
  const paths = lists.map((list) => JSON.stringify(list.map(({ path }) => path))).join("\n");
  // Most commits add and remove no file, and replacing a file costs far more than reading it.
  if (location.state.read(PATHS)?.toString() !== paths) location.state.write(PATHS, paths);
  const counts = { files: files.length, cycles: map.cycles.length, skipped: map.skipped.length };
  const headers = [...rendered.values()].map(({ header = "" }) => header);
  return saveFacts(location, { input, commit, uncommitted, outputs: [...rendered.keys()], headers, ...counts });
}

export function restampRecord(location: Location, last: RunRecord, stamp: Stamp): RunRecord {
  const { input, outputs, headers, files, cycles, skipped } = last;
  return saveFacts(location, { input, ...stamp, outputs, headers, files, cycles, skipped });
}

function saveFacts(location: Location, run: Omit<Facts, "fingerprints">): RunRecord {
  const facts = { ...run, fingerprints: fingerprintsOf(location, run.outputs) };
  location.state.remove(STAMP_SCRIPT);
  location.state.remove(STAMPED_COMMIT);
  location.state.write(NAME, JSON.stringify(facts));
  return withLists(location, facts);
}

/** Whether the files on disk are still those that the run wrote. */
export const isIntact = (location: Location, record: RunRecord): boolean =>
  fingerprintsOf(location, record.outputs).join() === record.fingerprints.join();
