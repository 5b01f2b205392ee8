// snapshot → extract → link: everything up to the map itself.

import type { RepoMap } from "../api/map.ts";
import { Cache } from "../cache/cache.ts";
import type { Settings } from "../config/saved.ts";
import type { Host } from "../host.ts";
import type { StateFolder } from "../state.ts";
import { extractAll, type Job, type Reporter } from "./extract/extract-all.ts";
import type { Head } from "./extract/extract-file.ts";
import type { FileRecord } from "./extract/file-record.ts";
import { overridesOf } from "./extract/role.ts";
import type { ThreadSetup } from "./extract/worker.ts";
import { Graph } from "./link/graph.ts";
import { type Linked, linkAll } from "./link/link-all.ts";
import { groupByLanguage } from "./link/link-language.ts";
import { LinkTaps } from "./link/link-taps.ts";
import { Resolutions } from "./link/resolutions.ts";
import { type ActiveLanguage, unreachedRefinements } from "./registries.ts";
import { shownTexts } from "./shown.ts";
import { Listing } from "./snapshot/listing.ts";
import { readShebangs } from "./snapshot/scripts.ts";
import { selectionWarnings, selector } from "./snapshot/select.ts";
import { repoView, type Snapshot } from "./snapshot/snapshot.ts";
import { textsOf } from "./texts.ts";
import type { Usages } from "./usage/usages.ts";
import { expectManyObjects } from "./v8-flags.ts";

const LARGE_REPO = 10_000;

export interface BuildInput {
  snapshot: Snapshot;
  host: Host;
  languages: readonly ActiveLanguage[];
  settings: Settings;
  threadSetup?: ThreadSetup;
  cache: Cache<Head>;
  state: StateFolder;
  shared: StateFolder;
  /** Whether the next run is likely to follow on from this one, so that its links are worth keeping. */
  keepsLinks: boolean;
  /** Which of the languages' warnings about manifests to pass on: all, or those that the last run did not have. */
  linkWarnings?: "all" | "new";
  reporter: Reporter;
}

export const openCache = (shared: StateFolder): Cache<Head> => new Cache(shared.child("cache"));

export interface Built extends Pick<Linked, "madeFrom" | "changes"> {
  map: RepoMap;
  byPlace: readonly (FileRecord | undefined)[];
  placeOf(path: string): number;
  taps: LinkTaps;
}

export async function buildMap(input: BuildInput): Promise<Built> {
  const { snapshot, host, languages, settings, cache, reporter } = input;
  if (snapshot.paths.length > LARGE_REPO) expectManyObjects();
  const repo = repoView(snapshot);
  const select = selector(settings, languages, {
    paths: snapshot.paths,
    shebangsOf: (paths) => readShebangs(paths, snapshot, input.state),
  });
  const isSelected = (path: string) => select(path) !== undefined;
  for (const warning of unreachedRefinements(languages, snapshot.paths, isSelected)) reporter.warn(warning);
  const jobs: Job[] = [];
  const ids = snapshot.paths.map((path, place) => {
    const active = select(path);
    if (!active) return "";
    const id = snapshot.idAt(place);
    jobs.push({ path, place, id, active });
    return id;
  });
  for (const warning of selectionWarnings(settings, languages, snapshot.paths, jobs.length)) reporter.warn(warning);
  const vetoes = new Map<string, string>();
  const skip = (path: string, reason: string) => void vetoes.set(path, reason);
  for (const failure of await host.fire("snapshot", { repo, skip })) reporter.warn(failure);

  const graph = new Graph(snapshot.paths);
  const extracted = await extractAll(jobs, { ...input, graph, vetoes, overrides: overridesOf(settings) });
  cache.save();
  snapshot.rememberIds();

  const { files, byPlace, skipped } = extracted;
  const file = (path: string) => byPlace[snapshot.listing.placeOf(path)];
  const isMapped = (path: string) => file(path) !== undefined;
  const sourceAt = (path: string) => {
    const place = snapshot.listing.placeOf(path);
    return ids[place] ? place : -1;
  };
  const groups = groupByLanguage(languages, files);
  const { tables, ...linked } = await linkAll(groups, {
    ...input,
    sources: new Listing(snapshot.paths, ids),
    sourceAt,
    extracted,
    isMapped,
    configHash: settings.hash + snapshot.conversions,
  });
  graph.setLinks(tables);
  const taps = new LinkTaps(graph, file, sourceAt, reporter.warn);
  const linkEvent = { files, repo, ...taps.actions };
  for (const failure of await host.fire("link", linkEvent, taps.around)) reporter.warn(failure);

  const acyclic = new Set(languages.flatMap(({ language }) => (language.cycles === false ? language.name : [])));
  const resolutions = new Resolutions(
    groups,
    { ...repo, isMapped, remember: (_, work) => work() },
    taps.added,
    reporter.warn,
  );
  let usages: Promise<Usages> | undefined;
  let cycles: string[][] | undefined;
  const map: RepoMap = {
    commit: snapshot.commit,
    uncommitted: snapshot.countUncommitted(isSelected),
    files,
    file,
    skipped,
    importersOf: (path) => graph.importedBy(sourceAt(path)),
    repo,
    texts: textsOf(snapshot, settings, isSelected),
    show: shownTexts(repo),
    withheld: 0,
    get cycles() {
      cycles ??= graph.cycles(files.filter(map.seeksCycles).map(({ place }) => place));
      return cycles;
    },
    seeksCycles: ({ plugin }) => !acyclic.has(plugin),
    resolutions: () => resolutions.all(),
    resolutionsOf: (path) => resolutions.of(path),
    async usageOf(path) {
      usages ??= import("./usage/usages.ts").then(
        ({ Usages }) => new Usages(languages, repo, input.shared, reporter.warn),
      );
      const record = file(path);
      return record && (await usages).of(record);
    },
  };
  return { map, byPlace, placeOf: sourceAt, taps, ...linked };
}
