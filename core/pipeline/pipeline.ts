import path from "node:path";
import type { HookName } from "../api/hooks.ts";
import type { RepoFiles, RepoMap } from "../api/map.ts";
import type { Source } from "../api/project.ts";
import type { Configuration } from "../config/configuration.ts";
import { isUserError, messageOf } from "../errors.ts";
import { readPlainFile } from "../files.ts";
import { digest } from "../hash.ts";
import type { Host } from "../host.ts";
import type { Location } from "../location.ts";
import type { BuildInput, Built } from "./build.ts";
import type { Reporter } from "./extract/extract-all.ts";
import { activeLanguages } from "./registries.ts";
import { asText, type Draft, type Rendered, renderMap, textOf } from "./render/render.ts";
import { Splicer } from "./render/splice.ts";
import { repoView, type Snapshot } from "./snapshot/snapshot.ts";
import { takeSnapshot } from "./snapshot/take.ts";
import { keepLock, withLock } from "./write/lock.ts";
import { isIntact, loadRecord, type RunRecord, restampRecord, saveRecord } from "./write/run-record.ts";
import { type Stamp, type Stamper, stamper } from "./write/stamp.ts";
import { type Announce, leaveStampScript } from "./write/stamp-script.ts";
import { restamp, writeOutputs } from "./write/write.ts";

const STAGES: HookName[] = ["languages", "outputs", "snapshot", "extract", "link", "render"];

export interface PipelineInput {
  location: Location;
  configuration: Configuration;
  reporter: Reporter;
  /** Called after the maps on disk have changed, once the lock is free. */
  onWrite(record: RunRecord): Promise<void>;
}

type Prepared = Pick<BuildInput, "host" | "languages" | "cache"> & { buildMap(input: BuildInput): Promise<Built> };

/** snapshot → extract → link → render → write, and the short cuts past stages whose input has not changed. */
export class Pipeline {
  readonly #input: PipelineInput;
  #prepared: Promise<Prepared> | undefined;

  constructor(input: PipelineInput) {
    this.#input = input;
  }

  /** The working tree's files, with none of them mapped. */
  async files(): Promise<RepoFiles> {
    return repoView(await takeSnapshot(this.#input.location, "worktree"));
  }

  /** Maps a source and writes no map. */
  async map(source: Source, { repeatsWarnings = false } = {}): Promise<RepoMap> {
    return (await this.#build(await this.#snapshotToBuild(source), source === "worktree", repeatsWarnings)).map;
  }

  /** Maps the working tree for a query, and updates the maps on disk. If they cannot be written, it warns and answers. */
  async mapAndWrite(): Promise<RepoMap> {
    let map: RepoMap | undefined;
    try {
      await this.#update(async (last) => {
        const snapshot = await this.#snapshotToBuild("worktree");
        const built = await this.#build(snapshot, true);
        map = built.map;
        return this.#reuse(snapshot, last) ?? this.#write(snapshot, built, last);
      });
    } catch (error) {
      if (!map || !isUserError(error)) throw error;
      this.#input.reporter.warn(messageOf(error));
    }
    return map as RepoMap;
  }

  /** Makes the maps on disk those of a source. `thorough` takes no short cut, so a failed plugin is tried again. */
  generate(source: Source, { thorough = false } = {}): Promise<RunRecord> {
    return this.#update(async (last) => {
      const snapshot = await (thorough ? this.#snapshotToBuild(source) : takeSnapshot(this.#input.location, source));
      const reused = thorough ? undefined : this.#reuse(snapshot, last);
      return reused ?? this.#write(snapshot, await this.#build(snapshot, true, thorough), last, !thorough);
    });
  }

  /** Maps what is staged. Given `announce`, it also leaves the script by which post-commit needs no Node. */
  generateStaged(announce: Announce | undefined): Promise<RunRecord> {
    const { location, configuration } = this.#input;
    return this.#update(async (last) => {
      const snapshot = await this.#snapshotToBuild("staged");
      const record =
        this.#reuse(snapshot, last) ?? (await this.#write(snapshot, await this.#build(snapshot, true), last));
      const stagedDiff = String(snapshot.origin.stagedDiff);
      if (announce)
        leaveStampScript({ location, record, stagedDiff, comments: configuration.settings.comments, announce });
      return record;
    });
  }

  async render(map: RepoMap): Promise<Map<string, string>> {
    return asText(await this.#render(map));
  }

  /** Whether the maps on disk are those of the working tree. */
  async isFresh(): Promise<boolean> {
    const { location } = this.#input;
    const snapshot = await takeSnapshot(location, "worktree");
    const last = loadRecord(location);
    if (last?.commit === snapshot.commit && this.#isMadeFrom(snapshot, last)) return true;
    // What has changed may have no bearing on the maps, and only rendering them tells.
    return this.matchesDisk((await this.#build(snapshot, false)).map);
  }

  async matchesDisk(map: RepoMap): Promise<boolean> {
    const { location } = this.#input;
    const stampOf = this.#stamper(map);
    const isOnDisk = ([name, draft]: [string, Draft]) =>
      readPlainFile(path.join(location.folder, name)) === stampOf(name, draft.header) + textOf(draft);
    return [...(await this.#render(map))].every(isOnDisk);
  }

  #isMadeFrom(snapshot: Snapshot, last: RunRecord): boolean {
    return last.input === this.#digestOf(snapshot) && isIntact(this.#input.location, last);
  }

  /** `work` takes its snapshot inside the lock, so that the run that writes last has seen the newest state. */
  async #update(work: (last?: RunRecord) => Promise<RunRecord>) {
    const { location, onWrite } = this.#input;
    const [last, record] = await withLock(location.state, async () => {
      const before = loadRecord(location);
      return [before, await work(before)] as const;
    });
    if (record !== last) await onWrite(record);
    return record;
  }

  /** Keeps the last run's maps if they were made from the same input, with a new stamp after a commit. */
  #reuse(snapshot: Snapshot, last: RunRecord | undefined): RunRecord | undefined {
    const { location } = this.#input;
    if (!last || !this.#isMadeFrom(snapshot, last)) return undefined;
    if (last.commit === snapshot.commit) return last;
    if (!snapshot.isCommit) return undefined;
    const stamp = { commit: snapshot.commit, uncommitted: 0 };
    restamp(location, last, this.#stamper(last), this.#stamper(stamp));
    return restampRecord(location, last, stamp);
  }

  /** Takes the snapshot, and uses the wait for git to load the plugins and open the cache. */
  async #snapshotToBuild(source: Source): Promise<Snapshot> {
    const [snapshot] = await Promise.all([takeSnapshot(this.#input.location, source), this.#prepare()]);
    return snapshot;
  }

  #prepare(): Promise<Prepared> {
    const load = async () => {
      const [{ buildMap, openCache }, host] = await Promise.all([import("./build.ts"), this.#stages()]);
      return { buildMap, host, languages: activeLanguages(host), cache: openCache(this.#input.location.shared) };
    };
    this.#prepared ??= load();
    return this.#prepared;
  }

  async #build(snapshot: Snapshot, keepsLinks: boolean, repeatsWarnings = false): Promise<Built> {
    const { location, configuration, reporter } = this.#input;
    const { buildMap, ...prepared } = await this.#prepare();
    // A cache lists its files once, when it is opened. A later build that reused it would not see what this one saves,
    // and would parse those files again.
    this.#prepared = undefined;
    const { settings, policy } = configuration;
    const progress = (done: number, total: number) => {
      if (done % 100 === 0) keepLock(location.state);
      reporter.progress?.(done, total);
    };
    return buildMap({
      ...prepared,
      snapshot,
      settings,
      threadSetup: { root: location.root, isRepo: location.repo !== undefined, policy, settings },
      state: location.state,
      shared: location.shared,
      keepsLinks,
      linkWarnings: repeatsWarnings ? "all" : "new",
      reporter: { warn: reporter.warn, progress },
    });
  }

  async #render(map: RepoMap): Promise<Rendered> {
    return renderMap(await this.#stages(), map, this.#input.reporter.warn);
  }

  async #write(snapshot: Snapshot, built: Built, last: RunRecord | undefined, maySplice = true): Promise<RunRecord> {
    const { location, reporter } = this.#input;
    const { map } = built;
    const input = this.#digestOf(snapshot);
    const splicer = new Splicer(
      built,
      location.state,
      maySplice && last && isIntact(location, last) ? last.input : undefined,
    );
    const outputs = await renderMap(await this.#stages(), map, reporter.warn, splicer.bodyOf);
    writeOutputs(location, outputs, this.#stamper(map), last?.outputs ?? []);
    splicer.save(location.state, input);
    return saveRecord(location, input, map, outputs);
  }

  #stamper(stamp: Stamp): Stamper {
    return stamper(this.#input.configuration.settings.comments, stamp);
  }

  #digestOf(snapshot: Snapshot): string {
    return digest(this.#input.configuration.settings.hash, snapshot.digest());
  }

  #stages(): Promise<Host> {
    return this.#input.configuration.host(STAGES);
  }
}
