// The last run's links, and the listing that they were made for.
import type { StateFolder } from "../../state.ts";
import { readChecked, writeChecked } from "../checked-file.ts";
import { Listing } from "../snapshot/listing.ts";
import { Overlay } from "../snapshot/overlay.ts";
import { mappable } from "../snapshot/snapshot.ts";
import type { LinkInputs, Probes } from "./link-inputs.ts";
import { LinkTable } from "./link-table.ts";

const SAVED = "links";
const LISTS_EACH = 4;

export interface LanguageLinks {
  table: LinkTable;
  /** Absent if linking failed, so that it is tried again. */
  basis?: { inputs: LinkInputs; probes: Probes };
}

/** A listing of sources, in the small form of an overlay. */
interface SavedSources {
  baseName: string;
  changes: [path: string, id: string | null][];
  /** The places of the paths that no language took. */
  untaken: Uint32Array;
}

export interface AllLinks {
  /** Covers the config and which files were skipped. Links can follow on only from those with the same. */
  setting: string;
  /** Covers that and the snapshot. */
  madeFrom: string;
  languages: Map<string, LanguageLinks>;
  sources: SavedSources;
}

interface Stored extends Pick<AllLinks, "setting" | "madeFrom">, Omit<SavedSources, "untaken"> {
  languages: [name: string, names: readonly string[], inputs: LinkInputs | null][];
}

/** @param sources The overlay's paths, with the id of each that a language took and "" for the others. */
export function packSources({ baseName, changes }: Overlay, sources: Listing): SavedSources {
  const untaken: number[] = [];
  for (let at = sources.ids.indexOf(""); at >= 0; at = sources.ids.indexOf("", at + 1)) untaken.push(at);
  return {
    baseName,
    // A file that git has not hashed has its real id only among the sources.
    changes: [...changes].map(([path, id]) => [path, sources.idOf(path) || id]),
    untaken: Uint32Array.from(untaken),
  };
}

/** `undefined` if the base has moved since. */
export function unpackSources(saved: SavedSources, { baseName, base }: Overlay): Listing | undefined {
  if (saved.baseName !== baseName) return undefined;
  const listing = mappable(new Overlay(baseName, base, saved.changes).flattened());
  const ids = listing.ids.slice();
  for (const place of saved.untaken) ids[place] = "";
  return new Listing(listing.paths, ids);
}

export function loadLinks(state: StateFolder): AllLinks | undefined {
  const saved = readChecked<Stored>(state, SAVED);
  if (!saved) return undefined;
  const { setting, madeFrom, baseName, changes } = saved.json;
  const [untaken = new Uint32Array(), ...rest] = saved.lists;
  const languages = saved.json.languages.map(([name, names, inputs], at): [string, LanguageLinks] => {
    const [probes = new Uint32Array(), ...lists] = rest.slice(at * LISTS_EACH, (at + 1) * LISTS_EACH);
    return [name, { table: new LinkTable(lists, names), ...(inputs && { basis: { inputs, probes } }) }];
  });
  return { setting, madeFrom, languages: new Map(languages), sources: { baseName, changes, untaken } };
}

export function saveLinks(state: StateFolder, { setting, madeFrom, languages, sources }: AllLinks): void {
  const all = [...languages];
  const { untaken, ...overlay } = sources;
  const stored: Stored = {
    setting,
    madeFrom,
    ...overlay,
    languages: all.map(([name, { table, basis }]) => [name, table.names, basis?.inputs ?? null]),
  };
  const lists = all.flatMap(([, { table, basis }]) => [
    basis?.probes ?? new Uint32Array(),
    table.starts,
    table.edges,
    table.namesAt,
  ]);
  writeChecked(state, SAVED, stored, [untaken, ...lists]);
}
