// snapshot → extract → link: everything up to the map itself.

import type { Revision } from "../api/hooks.ts";
import type { RepoMap, ResolvedImport } from "../api/map.ts";
import { Cache } from "../cache/cache.ts";
import type { Settings } from "../config/saved.ts";
import type { Host } from "../host.ts";
import type { StateFolder } from "../state.ts";
import { extractAll, type Job, type Reporter } from "./extract/extract-all.ts";
import type { Head } from "./extract/extract-file.ts";
import type { FileRecord } from "./extract/file-record.ts";
import type { ThreadSetup } from "./extract/worker.ts";
import { Graph } from "./link/graph.ts";
import { groupByLanguage, linkAll } from "./link/link-all.ts";
import { Resolutions } from "./link/resolutions.ts";
import { activeLanguages, unreachedRefinements } from "./registries.ts";
import { readShebangs } from "./snapshot/scripts.ts";
import { selectionWarnings, selector } from "./snapshot/select.ts";
import { repoView, type Snapshot } from "./snapshot/snapshot.ts";
import type { Usages } from "./usage/usages.ts";
import { expectManyObjects } from "./v8-flags.ts";

const LARGE_REPO = 10_000;

export interface BuildInput {
  snapshot: Snapshot;
  host: Host;
  settings: Settings;
  threadSetup?: ThreadSetup;
  cache: Cache<Head>;
  state: StateFolder;
  /** Whether the next run is likely to follow on from this one, so that its links are worth keeping. */
  keepsLinks: boolean;
  /** Which of the languages' warnings about manifests to pass on: all, or those that the last run did not have. */
  linkWarnings?: "all" | "new";
  reporter: Reporter;
}

export const openCache = (shared: StateFolder): Cache<Head> => new Cache(shared.child("cache"));

export async function buildMap(input: BuildInput): Promise<RepoMap> {
  const { snapshot, host, settings, cache, reporter } = input;
  if (snapshot.paths.length > LARGE_REPO) expectManyObjects();
  const repo = repoView(snapshot);
  const languages = activeLanguages(host);
  for (const warning of unreachedRefinements(languages, snapshot.paths)) reporter.warn(warning);
  const select = selector(settings, languages, {
    paths: snapshot.paths,
    shebangsOf: (paths) => readShebangs(paths, snapshot, input.state),
  });
  const jobs: Job[] = [];
  snapshot.paths.forEach((path) => {
    const active = select(path);
    if (active) jobs.push({ path, id: snapshot.id(path) ?? "", active });
  });
  for (const warning of selectionWarnings(settings, languages, snapshot.paths, jobs.length)) reporter.warn(warning);
  const vetoes = new Map<string, string>();
  const skip = (path: string, reason: string) => void vetoes.set(path, reason);
  for (const failure of await host.fire("snapshot", { repo, skip })) reporter.warn(failure);

  const graph = new Graph(jobs.map(({ path }) => path));
  const extracted = await extractAll(jobs, { ...input, graph, vetoes });
  cache.save();
  snapshot.rememberIds();

  const { files, skipped } = extracted;
  let byPath: Map<string, FileRecord> | undefined;
  const file = (path: string) => {
    byPath ??= new Map(files.map((record) => [record.path, record]));
    return byPath.get(path);
  };
  const isMapped = (path: string) => file(path) !== undefined;
  const groups = groupByLanguage(languages, files);
  await linkAll(groups, { ...input, extracted, graph, isMapped, configHash: settings.hash + snapshot.conversions });
  const added: [string, ResolvedImport][] = [];
  const addImport = (from: string, resolved: ResolvedImport) => {
    added.push([from, resolved]);
    graph.add(from, resolved);
  };
  const reviseSymbols = (path: string, revision: Revision) => file(path)?.revise(revision);
  for (const failure of await host.fire("link", { files, repo, addImport, reviseSymbols })) reporter.warn(failure);

  const acyclic = languages.filter(({ language }) => language.cycles === false).map(({ language }) => language.name);
  const resolutions = new Resolutions(groups, { ...repo, isMapped }, added, reporter.warn);
  let usages: Promise<Usages> | undefined;
  let cycles: string[][] | undefined;
  return {
    commit: snapshot.commit,
    uncommitted: snapshot.countUncommitted((path) => select(path) !== undefined),
    files,
    file,
    skipped,
    repo,
    get cycles() {
      cycles ??= graph.cycles((path) => !acyclic.includes(file(path)?.plugin ?? ""));
      return cycles;
    },
    resolutions: () => resolutions.all(),
    resolutionsOf: (path) => resolutions.of(path),
    async usageOf(path) {
      usages ??= import("./usage/usages.ts").then(
        ({ Usages }) => new Usages(languages, repo, input.state, reporter.warn),
      );
      const record = file(path);
      return record && (await usages).of(record);
    },
  };
}
