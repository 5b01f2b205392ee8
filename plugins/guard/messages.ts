// What the agent reads when a call is refused. Each message ends in something that it can run.
import path from "node:path";
import { shellQuote, type ToolCallEvent } from "orchestration-kit";
import type { Journal } from "orchestration-kit/kits";
import type { Options } from "./options.ts";

/** How many more of each would open the gate. */
export interface Progress {
  patterns: number;
  keywordMatches: number;
  denials: number;
}

interface Refusal {
  subject: string;
  mapFiles: string[];
  journal: Journal;
  progress: Progress;
  options: Options;
}

export function closedGate(event: ToolCallEvent, { subject, mapFiles, journal, progress, options }: Refusal): string {
  const searches = journal.all("search", "task").slice(-10);
  const fault = options.requireHit ? "too general, or no match" : "too general";
  const tried = new Set(searches.map(({ pattern, counts }) => JSON.stringify(pattern) + (counts ? "" : ` (${fault})`)));
  const keywords = journal.keywords().slice(0, 8);
  const byKeyword = keywords.length > 0 && Number.isFinite(progress.keywordMatches);
  const untried = keywords.filter((word) => !searches.some(({ key }) => key.includes(word)));
  const leads = journal.last("task")?.leads ?? [];
  const suggestion = untried.find((word) => leads.some(({ line }) => line.toLowerCase().includes(word))) ?? untried[0];
  return [
    `Search the maps before ${subject}.`,
    `Tried so far: ${[...tried].join(", ") || "nothing"}.`,
    `Still needed: ${progress.patterns} more distinct ${progress.patterns === 1 ? "pattern" : "patterns"}` +
      (byKeyword ? `, or ${progress.keywordMatches} with a keyword of the task (${keywords.join(", ")}).` : "."),
    ...(leads.length > 0 ? ["Map lines that match the task:", ...leads.map(({ line }) => line)] : []),
    `Run: grep -in ${shellQuote(suggestion ?? "NAME")} ${asSeenFrom(event, mapFiles.slice(0, 1))} | head -40`,
  ].join("\n");
}

export function ignoredFolder(event: ToolCallEvent, mapFiles: string[]): string {
  return `A recursive search skips the maps, because git ignores them. Name the files: grep -in PATTERN ${asSeenFrom(event, mapFiles)}`;
}

function asSeenFrom({ project, cwd }: ToolCallEvent, files: string[]): string {
  return files
    .map((file) => shellQuote(path.relative(cwd, path.join(project.root, file)).replaceAll("\\", "/")))
    .join(" ");
}
