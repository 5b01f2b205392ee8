import path from "node:path";
import type { ToolCallEvent, WrittenMaps } from "orchestration-kit";
import {
  type Access,
  accessesOf,
  filesReached,
  inRepo,
  isTrivial,
  Journal,
  type Look,
  literalsOf,
  type Search,
} from "../../engine/index.ts";
import { exemption, isLedTo } from "./exempt.ts";
import { MapText } from "./map-text.ts";
import { closedGate, ignoredFolder, type Progress } from "./messages.ts";
import type { Options } from "./options.ts";
import { searchesByCommand } from "./queries.ts";
import { noteSearch } from "./searches.ts";

/** A glob that names more files than this is a search, and not a read of each. */
const MAX_OPENED = 20;

export async function onToolCall(event: ToolCallEvent, options: Options): Promise<void> {
  const { project } = event;
  const accesses = await accessesOf(event.call, event.cwd, project.root);
  if (accesses.length === 0) return;
  const folder = path.basename(project.folder);
  // Even with the gate off, or a map missing, the maps must be fresh when they are searched.
  if (accesses.some((access) => isInFolder(project.root, access, folder))) await project.refresh().catch(() => {});
  const maps = options.mode === "off" ? undefined : project.written();
  if (!maps) return;

  const mapFiles = maps.outputs.map((name) => `${folder}/${name}`);
  const { searches, missesMaps } = useOfMaps(project.root, accesses, folder, mapFiles);
  const ofSource = options.strict
    ? []
    : accesses.filter((access) => isSearchOfSource(project.root, access, maps, options));
  searches.push(...ofSource.flatMap((look) => look.searches ?? []), ...(await searchesByCommand(project, accesses)));
  const journal = new Journal(event);
  const object = options.mode === "enforce" ? event.refuse : event.say;
  const edited = accesses.flatMap((access) => (access.does === "edit" && inRepo(project.root, access.place)) || []);
  if (edited.length > 0) journal.add({ type: "edited", paths: edited });
  const gate = { journal, options, maps: new MapText(project.root, mapFiles) };
  for (const search of searches) noteSearch(search, gate);
  const sought = ofSource.flatMap((look) => look.searches ?? []);
  for (const { pattern, dialect } of sought) journal.add({ type: "sought", literals: literalsOf(pattern, dialect) });
  const noteOpened = (paths: string[]) => {
    const known = journal.all("opened").flatMap((note) => note.paths);
    if (paths.some((file) => !known.includes(file))) journal.add({ type: "opened", paths });
  };
  if (searches.length > 0) noteOpened(askedAbout(project.root, accesses, maps));

  const progress = progressOf(journal, options);
  if (missesMaps && progress.denials > 0 && journal.add({ type: "denied" }))
    return object(ignoredFolder(event, mapFiles));
  const isOpen = progress.patterns <= 0 || progress.keywordMatches <= 0 || progress.denials <= 0;
  const isExempt = exemption(journal, options, maps);
  const read = accesses.flatMap((access) =>
    access.does === "look" && !access.recursive
      ? filesReached(project.root, access, maps.paths).named.slice(0, MAX_OPENED)
      : [],
  );
  // A refusal takes the whole call, so one that also searches, or is not all blind, is let through with all its reads.
  const isGuided = () => ofSource.length > 0 || read.some((file) => isLedTo(project.root, file, gate));
  const held = isOpen || isGuided() ? undefined : gated(project.root, accesses, maps, isExempt);
  // What was read stays readable when the next task closes the gate.
  if (!held) return noteOpened(read);
  const isRepeatedWarning = options.mode === "warn" && progress.denials < options.maxDenials;
  // If searches cannot be recorded, the gate could never open, so it lets the call through.
  if (isRepeatedWarning || !journal.add({ type: "denied" })) return;
  const mayOutline = held.file !== undefined && (await event.unreadable([held.file])).length === 0;
  const outline = held.file && mayOutline ? gate.maps.outlineOf(held.file) : [];
  object(closedGate(event, { ...held, ...gate, mapFiles, progress, outline }));
}

/** One with something to look for. It is never refused, and counts as a search of the maps does. */
function isSearchOfSource(root: string, access: Access, { paths }: WrittenMaps, options: Options): access is Look {
  if (access.does !== "look") return false;
  const isTelling = ({ pattern, dialect }: Search) =>
    !isTrivial(literalsOf(pattern, dialect), options.minPatternLength);
  return (
    access.searches?.some(isTelling) === true &&
    Object.values(filesReached(root, access, paths)).some(({ length }) => length > 0)
  );
}

/** The mapped files and folders that a query such as `orch outline` was given. */
function askedAbout(root: string, accesses: Access[], { paths }: WrittenMaps): string[] {
  const places = accesses.flatMap((access) =>
    access.does === "query"
      ? access.words.slice(1).flatMap((word) => [inRepo(root, { cwd: access.cwd, path: word }) ?? "", word])
      : [],
  );
  return places.filter(
    (place) => /[./]/.test(place) && paths.some((file) => file === place || file.startsWith(`${place}/`)),
  );
}

function isInFolder(root: string, access: Access, folder: string): access is Look {
  return access.does === "look" && `${inRepo(root, access.place)}/`.startsWith(`${folder}/`);
}

function useOfMaps(root: string, accesses: Access[], folder: string, mapFiles: string[]) {
  const searches: Search[] = [];
  let reads = false;
  let misses = false;
  for (const access of accesses) {
    if (!isInFolder(root, access, folder)) continue;
    const { named, found } = filesReached(root, access, mapFiles);
    if (named.length === 0 && access.skipsIgnored) misses ||= found.length > 0;
    else if (named.length + found.length > 0) {
      reads = true;
      searches.push(...(access.searches ?? []));
    }
  }
  return { searches, missesMaps: misses && !reads };
}

function progressOf(journal: Journal, options: Options): Progress {
  const counted = journal.all("search", "task").filter(({ counts }) => counts);
  const distinct = (searches: typeof counted) => new Set(searches.map(({ key }) => key)).size;
  return {
    patterns: options.minPatterns - distinct(counted),
    keywordMatches: options.minKeywordMatches - distinct(counted.filter((search) => search.matchesKeyword)),
    denials: options.maxDenials - journal.all("denied", "task").length,
  };
}

/** What the call would do that has to wait: in words, and the file if it reads one. */
function gated(
  root: string,
  accesses: Access[],
  maps: WrittenMaps,
  isExempt: (path: string) => boolean,
): { subject: string; file?: string } | undefined {
  for (const access of accesses) {
    if (access.does === "explore" && !maps.paths.every(isExempt)) return { subject: "sending an agent to explore" };
    if (access.does !== "look") continue;
    const { named, found } = filesReached(root, access, maps.paths);
    const file = [...named, ...found].find((candidate) => !isExempt(candidate));
    if (file)
      return named.length === 1
        ? { subject: `reading ${JSON.stringify(file)}`, file }
        : { subject: "searching the source" };
  }
  return undefined;
}
