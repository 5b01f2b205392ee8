// What the agent reads when a call is refused. Each message ends in something that it can run.

import path from "node:path";
import { shellQuote, type ToolCallEvent } from "orchestration-kit";
import { clipped } from "orchestration-kit/kits";
import type { Journal } from "../../engine/index.ts";
import type { MapText } from "./map-text.ts";
import type { Options } from "./options.ts";

const MAX_OUTLINE = 25;
const MAX_LINE = 140;

/** How many more of each would open the gate. */
export interface Progress {
  patterns: number;
  keywordMatches: number;
  denials: number;
}

interface Refusal {
  subject: string;
  /** The one file that the call would read. */
  file?: string;
  /** That file's lines of the compaction. */
  outline: string[];
  maps: MapText;
  mapFiles: string[];
  journal: Journal;
  progress: Progress;
  options: Options;
}

export function closedGate(event: ToolCallEvent, refusal: Refusal): string {
  const { subject, journal, progress, options, outline } = refusal;
  const searches = journal.all("search", "task").slice(-10);
  const fault = options.requireHit ? "too general, or no match" : "too general";
  const tried = new Set(searches.map(({ pattern, counts }) => JSON.stringify(pattern) + (counts ? "" : ` (${fault})`)));
  const keywords = journal.keywords().slice(0, 8);
  const byKeyword = keywords.length > 0 && Number.isFinite(progress.keywordMatches);
  const leads = journal.last("task")?.leads ?? [];
  return [
    `Search ${options.strict ? "the maps" : "the source or the maps"} before ${subject}.`,
    ...outline.slice(0, MAX_OUTLINE).map((line) => clipped(line, MAX_LINE)),
    ...(outline.length > MAX_OUTLINE ? [`… and ${outline.length - MAX_OUTLINE} more`] : []),
    `Tried so far: ${[...tried].join(", ") || "nothing"}.`,
    `Still needed: ${progress.patterns} more distinct ${progress.patterns === 1 ? "pattern" : "patterns"}` +
      (byKeyword ? `, or ${progress.keywordMatches} with a keyword of the task (${keywords.join(", ")}).` : "."),
    ...(leads.length > 0 ? ["Map lines that match the task:", ...leads.map(({ line }) => line)] : []),
    `Run: ${suggestedSearch(event, refusal)}`,
  ].join("\n");
}

/** One that has hits: a search that finds nothing would cost the agent another turn, and teach it nothing. */
function suggestedSearch(event: ToolCallEvent, { file, maps, mapFiles, journal, options }: Refusal): string {
  const tried = journal.all("search", "task");
  const leads = journal.last("task")?.leads ?? [];
  const isNew = (word: string) => !tried.some(({ key }) => key.includes(word.toLowerCase()));
  // The `src` of a path in the prompt stands on nearly every line of a map.
  const folders = journal
    .all("named")
    .flatMap(({ paths }) => paths.flatMap((one) => one.toLowerCase().split("/").slice(0, -1)));
  const keywords = journal
    .keywords()
    .slice(0, 8)
    .filter((keyword) => isNew(keyword) && !folders.includes(keyword));
  const names = leads.flatMap(({ name }) => (name && isNew(name) && !options.strict ? name : []));
  const word =
    keywords.find((keyword) => leads.some(({ line }) => line.toLowerCase().includes(keyword))) ??
    names[0] ??
    keywords.find((keyword) => maps.holds(keyword));
  const grep = (pattern: string) =>
    `grep -in ${shellQuote(pattern)} ${asSeenFrom(event, mapFiles.slice(0, 1))} | head -40`;
  if (word) return grep(word);
  if (options.strict) return grep(file ?? "NAME");
  // No word of the task is in the maps. A query about a file always has an answer, and lets that file be read.
  return file ? `orch outline ${shellQuote(file)}` : "orch context WORDS, with what you are looking for in plain words";
}

export function ignoredFolder(event: ToolCallEvent, mapFiles: string[]): string {
  return `A recursive search skips the maps, because git ignores them. Name the files: grep -in PATTERN ${asSeenFrom(event, mapFiles)}`;
}

function asSeenFrom({ project, cwd }: ToolCallEvent, files: string[]): string {
  return files
    .map((file) => shellQuote(path.relative(cwd, path.join(project.root, file)).replaceAll("\\", "/")))
    .join(" ");
}
