// snapshot → extract → link: everything up to the map itself.
import type { CodeMap, ResolvedImport, SkippedFile } from "../api/map.ts";
import { Cache } from "../cache/cache.ts";
import type { Settings } from "../config/saved.ts";
import { digest } from "../hash.ts";
import type { Host } from "../host.ts";
import { repoView, type Snapshot } from "../snapshot/snapshot.ts";
import type { StateFolder } from "../state.ts";
import { extractAll, type Job, type Reporter } from "./extract.ts";
import type { Head } from "./extract-file.ts";
import { connect } from "./graph.ts";
import { type Links, linkLanguage, loadLinks, saveLinks, Targets } from "./link.ts";
import { activeLanguages } from "./registries.ts";
import { resolveImports } from "./resolve.ts";
import { selector } from "./select.ts";

export interface BuildInput {
  snapshot: Snapshot;
  host: Host;
  settings: Pick<Settings, "include" | "exclude" | "hash">;
  cache: StateFolder;
  state: StateFolder;
  /** Whether the next run is likely to follow on from this one, so that its links are worth keeping. */
  keepsLinks: boolean;
  reporter: Reporter;
}

export interface Built {
  map: CodeMap;
  uncommitted: number;
}

export async function buildMap(input: BuildInput): Promise<Built> {
  const { snapshot, host, settings, state, reporter } = input;
  const repo = repoView(snapshot);
  const languages = activeLanguages(host);
  const select = selector(settings, languages);
  const taken: Job[] = [];
  for (const path of snapshot.paths) {
    const active = select(path);
    if (active) taken.push({ path, active });
  }

  const vetoes = new Map<string, string>();
  const skip = (path: string, reason: string) => void vetoes.set(path, reason);
  for (const failure of await host.fire("snapshot", { repo, skip })) reporter.warn(failure);
  const vetoed = taken.flatMap(({ path }): SkippedFile[] => {
    const reason = vetoes.get(path);
    return reason === undefined ? [] : [{ path, reason }];
  });

  const cache = new Cache<Head>(input.cache);
  const extracted = await extractAll(
    taken.filter(({ path }) => !vetoes.has(path)),
    { snapshot, cache, host, reporter },
  );
  const { files } = extracted;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const groups = languages
    .map((active) => ({ active, own: files.filter(({ plugin }) => plugin === active.language.name) }))
    .filter(({ own }) => own.length > 0);

  const targets = new Targets(taken.map(({ path }) => path));
  const linkInput = { snapshot, extracted, targets, reporter, key: digest(settings.hash, snapshot.paths.join("\0")) };
  const last = loadLinks(state);
  const next: typeof last = {};
  const links = new Map<string, Links>();
  for (const { active, own } of groups) {
    const linked = await linkLanguage(active, own, last[active.language.name], linkInput);
    next[active.language.name] = linked;
    for (let at = 0; at < own.length; at++) links.set(own[at]?.path ?? "", linked.links[at] ?? [[], [], []]);
  }
  cache.save();
  if (input.keepsLinks && Object.keys(next).some((name) => next[name] !== last[name])) saveLinks(state, next);

  const added: [string, ResolvedImport][] = [];
  const addImport = (from: string, resolved: ResolvedImport) => {
    added.push([from, resolved]);
    links.set(from, targets.encode(from, [resolved], links.get(from)));
  };
  for (const failure of await host.fire("link", { files, repo, addImport })) reporter.warn(failure);

  const acyclic = languages.filter(({ language }) => language.cycles === false).map(({ language }) => language.name);
  const map: CodeMap = {
    files,
    file: (path) => byPath.get(path),
    cycles: connect(targets.paths, byPath, links, ({ plugin }) => !acyclic.includes(plugin)),
    skipped: [...extracted.skipped, ...vetoed].sort((a, b) => (a.path < b.path ? -1 : 1)),
    repo,
    async resolutions() {
      const all = new Map<string, readonly ResolvedImport[]>();
      for (const { active, own } of groups) {
        const resolved = await resolveImports(active.language, { ...repo, files: own }, reporter.warn);
        for (const [path, imports] of resolved) all.set(path, imports);
      }
      for (const [path, resolved] of added) all.set(path, [...(all.get(path) ?? []), resolved]);
      return all;
    },
  };
  const uncommitted = snapshot.countUncommitted((path) => select(path) !== undefined);
  return { map, uncommitted };
}
