// Links each language's files, reusing the last run's links wherever nothing that they depend on has changed.
import type { LinkContext } from "../api/language.ts";
import type { ImportKind, ResolvedImport } from "../api/map.ts";
import { digest } from "../hash.ts";
import { repoView, type Snapshot } from "../snapshot/snapshot.ts";
import type { StateFolder } from "../state.ts";
import type { Extracted, Reporter } from "./extract.ts";
import type { FileRecord } from "./file.ts";
import type { ActiveLanguage } from "./registries.ts";
import { resolveImports } from "./resolve.ts";

/** Strongest first: of two imports of one file, the edge takes the stronger kind. */
const KINDS: readonly ImportKind[] = ["static", "lazy", "type"];

/** An edge is the target's place among the source files, times three, plus the kind's place in `KINDS`. */
export type Links = [edges: number[], packages: string[], unresolved: string[]];

export interface LanguageLinks {
  /** Covers the config, every path of the snapshot, and which of them are mapped. */
  key: string;
  /** The files that `link` read, with their ids. */
  reads: [path: string, id: string | null][];
  ids: string[];
  links: Links[];
}

const SAVED = "links";

/** The last run's links by language. A checksum leads the file, since damaged links could still parse. */
export function loadLinks(state: StateFolder): Record<string, LanguageLinks> {
  const [checksum, json] = state.read(SAVED)?.toString().split("\n") ?? [];
  return json && checksum === digest(json) ? JSON.parse(json) : {};
}

export function saveLinks(state: StateFolder, links: Record<string, LanguageLinks>): void {
  const json = JSON.stringify(links);
  state.write(SAVED, `${digest(json)}\n${json}`);
}

/** The files that an edge can lead to: those that a language took, mapped or skipped. */
export class Targets {
  readonly paths: readonly string[];
  #places: Map<string, number> | undefined;

  constructor(paths: readonly string[]) {
    this.paths = paths;
  }

  /** Lays `imports` over `base`. */
  encode(from: string, imports: readonly ResolvedImport[], base: Links = [[], [], []]): Links {
    this.#places ??= new Map(this.paths.map((path, at) => [path, at]));
    const [edges, packages, unresolved] = [[...base[0]], new Set(base[1]), new Set(base[2])];
    for (const entry of imports) {
      if (entry.to === "package") packages.add(entry.name);
      else if (entry.to === "unresolved") unresolved.add(entry.specifier);
      else if (entry.to === "file" && entry.path !== from) {
        const place = this.#places.get(entry.path);
        if (place !== undefined) edges.push(place * 3 + Math.max(0, KINDS.indexOf(entry.kind ?? "static")));
      }
    }
    edges.sort((a, b) => a - b);
    const strongest = edges.filter((edge, at) => at === 0 || placeOf(edge) !== placeOf(edges[at - 1] ?? 0));
    return [strongest, [...packages].sort(), [...unresolved].sort()];
  }
}

export const placeOf = (edge: number): number => Math.floor(edge / 3);
export const kindOf = (edge: number): ImportKind => KINDS[edge % 3] ?? "static";

export interface LinkInput {
  snapshot: Snapshot;
  extracted: Extracted;
  targets: Targets;
  /** Covers the config and every path of the snapshot. */
  key: string;
  reporter: Reporter;
}

/** Returns `last` itself where it still holds. */
export async function linkLanguage(
  active: ActiveLanguage,
  files: readonly FileRecord[],
  last: LanguageLinks | undefined,
  input: LinkInput,
): Promise<LanguageLinks> {
  const { snapshot, targets, reporter } = input;
  let key = digest(input.key, files.map(({ path }) => path).join("\0"));
  const isReusable = last?.key === key && last.reads.every(([path, id]) => (snapshot.id(path) ?? null) === id);
  const edits = isReusable ? editsSince(last, active, files, input.extracted) : undefined;
  if (last && edits?.length === 0) return last;

  const reads = new Map(edits && last?.reads);
  const repo = repoView(snapshot, (path) => reads.set(path, snapshot.id(path) ?? null));
  const resolved = await resolveImports(active.language, { ...repo, files, edits }, (message) => {
    reporter.warn(message);
    key = "";
  });
  const edited = new Set(edits?.map(({ after }) => after.path));
  const links = files.map(({ path }, at) => {
    const imports = resolved.get(path);
    const kept = edits && !imports && !edited.has(path) ? last?.links[at] : undefined;
    return kept ?? targets.encode(path, imports ?? []);
  });
  return { key, reads: [...reads], ids: files.map(({ id }) => id), links };
}

function editsSince(last: LanguageLinks, active: ActiveLanguage, files: readonly FileRecord[], extracted: Extracted) {
  const edits: NonNullable<LinkContext["edits"]>[number][] = [];
  for (const [at, after] of files.entries()) {
    if (after.id === last.ids[at]) continue;
    const before = extracted.earlier({ path: after.path, active }, last.ids[at] ?? "");
    if (!before) return undefined;
    edits.push({ before, after });
  }
  return edits;
}
