// Links every language, starting from the last run's links and what has changed since.
import { digest } from "../../hash.ts";
import type { StateFolder } from "../../state.ts";
import type { Listing } from "../snapshot/listing.ts";
import { type Delta, deltaOf } from "./delta.ts";
import { type Earlier, type LanguageFiles, type LanguageInput, linkLanguage } from "./link-language.ts";
import { LinkTable } from "./link-table.ts";
import { type AllLinks, loadLinks, packSources, saveLinks, unpackSources } from "./saved-links.ts";

export interface LinkInput extends LanguageInput {
  configHash: string;
  state: StateFolder;
  /** Whether the next run is likely to follow on from this one, so that its links are worth keeping. */
  keepsLinks: boolean;
  /** Which of the languages' warnings about manifests to pass on: all, or those that the last run did not have. */
  linkWarnings?: "all" | "new";
}

/** What tells a map from an earlier one, so that rendering can keep the rest. */
export interface MapChanges {
  /** The earlier map's `madeFrom`. */
  since: string;
  /** `before[i]` is where path i stood then. Absent if no path moved. */
  before?: Int32Array;
  /** The places of the files whose content or edges may differ, in either direction. */
  touched: Set<number>;
}

export interface Linked {
  tables: LinkTable[];
  /** Equal for two maps only if their files and links are. Absent if a plugin failed, since it may not do so again. */
  madeFrom?: string;
  changes?: MapChanges;
}

export async function linkAll(groups: readonly LanguageFiles[], input: LinkInput): Promise<Linked> {
  const { snapshot, extracted, sources, state } = input;
  const setting = digest(input.configHash, extracted.skipped.map(({ path }) => path).join("\0"));
  const madeFrom = digest(setting, snapshot.digest());
  const last = loadLinks(state);
  const result = (links: AllLinks, changes: MapChanges | undefined): Linked => {
    passOnWarnings(links, last, input);
    const tables = [...links.languages.values()].map(({ table }) => table);
    return isWhole(links) && !extracted.hasFailures ? { tables, madeFrom, changes } : { tables };
  };
  if (last?.madeFrom === madeFrom && isWhole(last)) return result(last, { since: madeFrom, touched: new Set() });

  const lastSources = last?.setting === setting ? unpackSources(last.sources, snapshot.overlay) : undefined;
  const change = lastSources && changeSince(lastSources, sources);
  const touched = new Set(change?.delta.changed);
  const next: AllLinks = { setting, madeFrom, languages: new Map(), sources: packSources(snapshot.overlay, sources) };
  for (const group of groups) {
    const { name } = group.active.language;
    const links = last?.languages.get(name) ?? { table: LinkTable.empty(lastSources?.paths.length ?? 0) };
    const earlier = change && { ...change, ...links };
    next.languages.set(name, await linkLanguage(group, earlier, touched, input));
  }
  if (input.keepsLinks) saveLinks(state, next);

  const hasLostLanguage = [...(last?.languages.keys() ?? [])].some((name) => !next.languages.has(name));
  const isComparable = last && change && isWhole(last) && !hasLostLanguage;
  return result(next, isComparable ? { since: last.madeFrom, before: change.delta.before, touched } : undefined);
}

const isWhole = ({ languages }: AllLinks) => [...languages.values()].every(({ basis }) => basis);

function changeSince(before: Listing, now: Listing): Pick<Earlier, "sources" | "delta" | "moved"> {
  const delta = deltaOf(before, now);
  return { sources: before, delta, moved: movedPaths(before, now, delta) };
}

/** The paths and folders that came or went. A script that gains or loses its shebang counts as one. */
function movedPaths(before: Listing, now: Listing, delta: Delta): string[] {
  const isNew = (place: number) => !now.ids[place] || !before.ids[delta.before[place] ?? -1];
  const paths = [
    ...delta.changed.filter(isNew).map((place) => now.paths[place] ?? ""),
    ...delta.gone.map((place) => before.paths[place] ?? ""),
  ];
  const folders = new Set(
    paths.flatMap((path) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1))),
  );
  return [...paths, ...[...folders].filter((folder) => before.hasFolder(folder) !== now.hasFolder(folder))];
}

function passOnWarnings(next: AllLinks, last: AllLinks | undefined, { linkWarnings, reporter }: LinkInput): void {
  if (!linkWarnings) return;
  const warningsOf = (links?: AllLinks) =>
    [...(links?.languages.values() ?? [])].flatMap(({ basis }) => basis?.inputs.warnings ?? []);
  const given = linkWarnings === "new" ? warningsOf(last) : [];
  for (const warning of warningsOf(next)) if (!given.includes(warning)) reporter.warn(warning);
}
