// The last run's links, and apart from them the listing that they were made for, which is read only after a change.
import type { StateFolder } from "../../state.ts";
import { readChecked, writeChecked } from "../checked-file.ts";
import { Listing } from "../snapshot/listing.ts";
import { LinkTable } from "./link-table.ts";
import type { Probes, Reliance } from "./reliance.ts";

const TABLES = "links";
const SOURCES = "links-sources";
const LISTS_EACH = 4;

export interface LanguageLinks {
  table: LinkTable;
  /** Absent if linking failed, so that it is tried again. */
  basis?: { reliance: Reliance; probes: Probes };
}

export interface AllLinks {
  /** Covers the config and which files were skipped. Links can follow on only from those with the same. */
  setting: string;
  /** Covers that and the snapshot. */
  madeFrom: string;
  languages: Map<string, LanguageLinks>;
}

type Stored = [setting: string, madeFrom: string, languages: [string, string[], Reliance | null][]];

export function loadLinks(state: StateFolder): AllLinks | undefined {
  const saved = readChecked<Stored>(state, TABLES);
  if (!saved) return undefined;
  const [setting, madeFrom, stored] = saved.json;
  const languages = stored.map(([name, names, reliance], at): [string, LanguageLinks] => {
    const [probes = new Uint32Array(), ...lists] = saved.lists.slice(at * LISTS_EACH, (at + 1) * LISTS_EACH);
    return [name, { table: new LinkTable(lists, names), ...(reliance && { basis: { reliance, probes } }) }];
  });
  return { setting, madeFrom, languages: new Map(languages) };
}

/** The paths that these links were made for, with the id of each that a language took and "" for the others. */
export function loadSources(state: StateFolder, { madeFrom }: AllLinks): Listing | undefined {
  const [savedFrom, paths, ids] = readChecked<[string, string[], string[]]>(state, SOURCES)?.json ?? [];
  return savedFrom === madeFrom ? new Listing(paths, ids) : undefined;
}

export function saveLinks(state: StateFolder, { setting, madeFrom, languages }: AllLinks, sources: Listing): void {
  const all = [...languages];
  const stored = all.map(([name, { table, basis }]) => [name, table.names, basis?.reliance ?? null]);
  const lists = all.flatMap(([, { table, basis }]) => [
    basis?.probes ?? new Uint32Array(),
    table.starts,
    table.edges,
    table.namesAt,
  ]);
  writeChecked(state, SOURCES, [madeFrom, sources.paths, sources.ids]);
  writeChecked(state, TABLES, [setting, madeFrom, stored], lists);
}
