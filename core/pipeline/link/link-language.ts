// Links one language's files, and only those that a change can affect where the language can tell which.
import type { LinkContext } from "../../api/language.ts";
import type { ExtractedFile } from "../../api/map.ts";
import type { Extracted, Reporter } from "../extract/extract-all.ts";
import type { FileRecord } from "../extract/file-record.ts";
import type { ActiveLanguage } from "../registries.ts";
import type { Listing } from "../snapshot/listing.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import type { Delta } from "./delta.ts";
import { Recorder, stillHolds } from "./link-inputs.ts";
import { LinkTable } from "./link-table.ts";
import { type Links, placeOf, toLinks } from "./links.ts";
import { resolveImports } from "./resolve-imports.ts";
import type { LanguageLinks } from "./saved-links.ts";

/** The files that a language took, and those that embed it. */
export interface LanguageFiles {
  active: ActiveLanguage;
  files: readonly FileRecord[];
}

export function groupByLanguage(languages: readonly ActiveLanguage[], files: readonly FileRecord[]): LanguageFiles[] {
  const groups = new Map(languages.map((active) => [active.language.name, { active, files: [] as FileRecord[] }]));
  for (const file of files) {
    groups.get(file.plugin)?.files.push(file);
    if (file.embedded.length === 0) continue;
    for (const name of file.embedded) if (name !== file.plugin) groups.get(name)?.files.push(file);
  }
  return [...groups.values()].filter((group) => group.files.length > 0);
}

export interface LanguageInput {
  snapshot: Snapshot;
  /** The snapshot's paths, with the id of each that a language took and "" for the others. */
  sources: Listing;
  /** A path's place, or -1 unless a language took it. */
  sourceAt(path: string): number;
  extracted: Extracted;
  isMapped(path: string): boolean;
  reporter: Reporter;
}

/** A language's last links, and what has happened since. */
export interface Earlier extends LanguageLinks {
  sources: Listing;
  delta: Delta;
  /** The paths and folders that came or went. */
  moved: readonly string[];
}

type FileChanges = Required<Pick<LinkContext, "edits" | "added" | "removed">>;

/** @param touched Gets the places at both ends of each edge that came or went. */
export async function linkLanguage(
  group: LanguageFiles,
  earlier: Earlier | undefined,
  touched: Set<number>,
  input: LanguageInput,
): Promise<LanguageLinks> {
  const { language } = group.active;
  const { snapshot, sources, extracted } = input;
  const kept = earlier?.table.movedBy(earlier.delta) ?? LinkTable.empty(sources.paths.length);
  if (earlier) touchAroundGone(earlier, kept, touched);
  const holds = earlier?.basis && stillHolds(earlier.basis.inputs, earlier.basis.probes, earlier.moved, snapshot);
  const changes = earlier && holds ? changesIn(group, earlier, extracted) : undefined;
  if (changes && Object.values(changes).every(({ length }) => length === 0))
    return { table: kept, basis: earlier?.basis };

  const partial = changes && canFollow(group.active, changes) ? changes : undefined;
  const recorder = new Recorder(snapshot, partial && earlier?.basis);
  const files = group.files.map((file) => file.seenBy(language.name));
  let hasFailed = false;
  const resolved = await resolveImports(
    language,
    recorder.context(input.isMapped, { files, ...partial }),
    (message) => {
      input.reporter.warn(message);
      hasFailed = true;
    },
  );

  const rows = new Map<number, Links | undefined>();
  const answered = partial && [...resolved.keys()].flatMap((path) => extracted.byPlace[input.sourceAt(path)] ?? []);
  // A file that changed and is left out of the answer has no links.
  const changed = earlier?.delta.changed.flatMap((place) => extracted.byPlace[place] ?? []) ?? [];
  for (const place of earlier?.delta.changed ?? []) if (kept.has(place)) rows.set(place, undefined);
  for (const { path, place } of answered ? [...answered, ...changed].filter(takenBy(group)) : group.files) {
    rows.set(place, toLinks(path, resolved.get(path) ?? [], input.sourceAt));
  }
  if (earlier) for (const [place, links] of rows) touchDifferences(place, kept.row(place), links, touched);
  // Starting from nothing also drops the names that no file has any more.
  const table = (partial ? kept : LinkTable.empty(sources.paths.length)).with(rows);
  return { table, basis: hasFailed ? undefined : recorder.finish() };
}

const takenBy =
  ({ active: { language } }: LanguageFiles) =>
  ({ plugin, embedded }: FileRecord) =>
    plugin === language.name || embedded.includes(language.name);

/** `resolve` sees one import at a time, so one file cannot change its answers for another, except by being asked about. */
function canFollow({ language }: ActiveLanguage, { added, removed }: FileChanges): boolean {
  if (!language.link || language.incremental === "paths") return true;
  return Boolean(language.incremental) && added.length + removed.length === 0;
}

/** `undefined` if the cache no longer has what a file was. */
function changesIn(group: LanguageFiles, earlier: Earlier, extracted: Extracted): FileChanges | undefined {
  const { name } = group.active.language;
  const { table, sources, delta } = earlier;
  const edits: FileChanges["edits"][number][] = [];
  const [added, removed]: [ExtractedFile[], ExtractedFile[]] = [[], []];
  const pairs = [...delta.changed.map((place) => [delta.before[place], place]), ...delta.gone.map((place) => [place])];
  for (const [former = -1, place = -1] of pairs) {
    const [now] = [extracted.byPlace[place] ?? []].flat().filter(takenBy(group));
    const was = table.has(former)
      ? extracted.earlier(sources.paths[former] ?? "", sources.ids[former] ?? "")
      : undefined;
    if (table.has(former) && !was) return undefined;
    if (was && now) edits.push({ before: was.seenBy(name), after: now.seenBy(name) });
    else if (now) added.push(now.seenBy(name));
    else if (was) removed.push(was.seenBy(name));
  }
  return { edits, added, removed };
}

function touchDifferences(place: number, before: Links | undefined, after: Links | undefined, touched: Set<number>) {
  if (JSON.stringify(before) === JSON.stringify(after)) return;
  touched.add(place);
  const edges = new Set(before?.[0]);
  for (const edge of after?.[0] ?? []) if (!edges.delete(edge)) edges.add(edge);
  for (const edge of edges) touched.add(placeOf(edge));
}

/** A path that went takes its edges along, and the files at their other ends change with that. */
function touchAroundGone({ table, delta }: Earlier, kept: LinkTable, touched: Set<number>): void {
  if (delta.gone.length === 0) return;
  for (const former of delta.gone)
    for (const edge of table.edgesAt(former)) touched.add(delta.after[placeOf(edge)] ?? -1);
  const countAt = ({ starts }: LinkTable, place: number) => (starts[place + 1] ?? 0) - (starts[place] ?? 0);
  delta.before.forEach((former, place) => {
    if (former >= 0 && countAt(table, former) !== countAt(kept, place)) touched.add(place);
  });
}
