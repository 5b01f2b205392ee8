import path from "node:path";
import { readPlainFile, type ToolCallEvent, type WrittenMaps } from "orchestration-kit";
import { Journal } from "orchestration-kit/kits";
import { type Access, accessesOf, type Search } from "./access.ts";
import { exemption } from "./exempt.ts";
import { closedGate, ignoredFolder, type Progress } from "./messages.ts";
import type { Options } from "./options.ts";
import { hasHit, isTrivial, keyOf, literalsOf, matchesKeyword } from "./pattern.ts";
import { searchesByCommand } from "./queries.ts";
import { inRepo, type Look, reached } from "./reach.ts";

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
  searches.push(...(await searchesByCommand(project, accesses)));
  const journal = new Journal(event);
  const object = options.mode === "enforce" ? event.refuse : event.say;
  const edited = accesses.flatMap((access) => (access.does === "edit" && inRepo(project.root, access.place)) || []);
  if (edited.length > 0) journal.add({ type: "edited", paths: edited });
  for (const search of searches) noteSearch(search, journal, options, () => textOf(project.root, mapFiles));

  const progress = progressOf(journal, options);
  if (missesMaps && progress.denials > 0 && journal.add({ type: "denied" }))
    return object(ignoredFolder(event, mapFiles));
  if (progress.patterns <= 0 || progress.keywordMatches <= 0 || progress.denials <= 0) return;
  const subject = gated(project.root, accesses, maps, exemption(journal, options, maps));
  const isRepeatedWarning = options.mode === "warn" && progress.denials < options.maxDenials;
  // A gate that cannot count could never open, so it lets the call through.
  if (subject && !isRepeatedWarning && journal.add({ type: "denied" })) {
    object(closedGate(event, { subject, mapFiles, journal, progress, options }));
  }
}

function isInFolder(root: string, access: Access, folder: string): access is Look {
  return access.does === "look" && `${inRepo(root, access.place)}/`.startsWith(`${folder}/`);
}

function useOfMaps(root: string, accesses: Access[], folder: string, mapFiles: string[]) {
  const searches: Search[] = [];
  let [reads, misses] = [false, false];
  for (const access of accesses) {
    if (!isInFolder(root, access, folder)) continue;
    const { named, found } = reached(root, access, mapFiles);
    if (named.length === 0 && access.skipsIgnored) misses ||= found.length > 0;
    else if (named.length + found.length > 0) {
      reads = true;
      searches.push(...(access.searches ?? []));
    }
  }
  return { searches, missesMaps: misses && !reads };
}

function noteSearch({ pattern, dialect }: Search, journal: Journal, options: Options, mapsText: () => string): void {
  const literals = literalsOf(pattern, dialect);
  journal.add({
    type: "search",
    pattern: pattern.replaceAll("\n", " ").slice(0, 80),
    key: keyOf(literals),
    counts: !isTrivial(literals, options.minPatternLength) && (!options.requireHit || hasHit(literals, mapsText())),
    matchesKeyword: matchesKeyword(literals, journal.keywords()),
  });
}

/** Without the headers, which would be a hit for "line" or "path". */
function textOf(root: string, files: string[]): string {
  return files
    .map((file) => readPlainFile(path.join(root, file))?.replace(/^(?:<!--.*\n)+/, ""))
    .join("\n")
    .toLowerCase();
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

/** What the call would do that has to wait, in words. */
function gated(
  root: string,
  accesses: Access[],
  maps: WrittenMaps,
  isExempt: (path: string) => boolean,
): string | undefined {
  for (const access of accesses) {
    if (access.does === "explore" && !maps.paths.every(isExempt)) return "sending an agent to explore";
    if (access.does !== "look") continue;
    const { named, found } = reached(root, access, maps.paths);
    const file = [...named, ...found].find((candidate) => !isExempt(candidate));
    if (file) return named.length === 1 ? `reading ${JSON.stringify(file)}` : "searching the source";
  }
  return undefined;
}
