// After each tool call: tells a search or an edit from any other call, for which nothing more is loaded.

import fs from "node:fs";
import path from "node:path";
import { readPlainFile, type ToolResultEvent, type WrittenMaps } from "orchestration-kit";
import {
  type Access,
  accessesOf,
  filesReached,
  inRepo,
  Journal,
  type Look,
  noteHeld,
  printedIn,
} from "../../engine/index.ts";

/** A command that is made of these alone writes no file, so the files need not be looked at after it. */
const ONLY_READS =
  /^\s*(?:cd|ls|pwd|cat|head|tail|wc|nl|cut|sort|uniq|echo|true|[ef]?grep|rg|tree|sed -n|git (?:status|log|diff|show|grep|ls-files|blame|branch|add|commit|push))(?:\s|$)/;
/** Nor does a plain run of tests, as a rule. What it does write is found after the next command that may. */
const ONLY_TESTS =
  /^\s*(?:(?:npm|pnpm|yarn|bun|go|cargo|dotnet) test|(?:npx )?vitest run|(?:python3? -m )?pytest)(?:\s|$)/;
/** More changed files than this come from a checkout or a generator, and not from an edit. */
const MAX_EDITED = 40;

export async function onToolResult(
  event: ToolResultEvent,
  wanted: { searches: boolean; edits: boolean },
): Promise<void> {
  const { call, project, cwd } = event;
  if (call.kind !== "shell" && call.kind !== "search" && call.kind !== "edit") return;
  const maps = project.written();
  if (!maps) return;
  const journal = new Journal(event);
  const accesses = await accessesOf(call, cwd, project.root);
  noteWhatWasPrinted(event, journal, accesses, maps);

  const edited = wanted.edits ? editedBy(event, journal, accesses, maps) : [];
  if (edited.length > 0) {
    journal.add({ type: "edited", paths: edited });
    await (await import("./edits.ts")).afterEdit(event, journal, edited);
    // A search in the same command only checks the edit. But before the first search, an edit that the command does
    // not name is more likely the user's.
    const isOwn = accesses.some(({ does }) => does === "edit") || journal.all("searched", "request").length > 0;
    if (isOwn) return;
  }
  const isSearch = accesses.some((access) => access.does === "look" && access.searches?.length);
  if (wanted.searches && isSearch) await (await import("./searches.ts")).afterSearch(event, journal, accesses, maps);
}

/** So that what `cat` or `sed` showed is not sent with a later search. */
function noteWhatWasPrinted(
  { project, output }: ToolResultEvent,
  journal: Journal,
  accesses: Access[],
  maps: WrittenMaps,
): void {
  const reads = accesses.filter(
    (access): access is Look => access.does === "look" && !access.recursive && !access.searches,
  );
  if (!output || reads.length === 0) return;
  const runsOf = printedIn(output);
  const files = new Set(reads.flatMap((read) => filesReached(project.root, read, maps.paths).named));
  const linesOf = (file: string) => readPlainFile(path.join(project.root, file))?.split("\n") ?? [];
  noteHeld(
    journal,
    [...files].slice(0, MAX_EDITED).flatMap((file) => runsOf(file, linesOf(file))),
  );
}

/** The files that a call names as written, and after a command, any mapped file that has changed on disk. */
function editedBy(
  { call, project }: ToolResultEvent,
  journal: Journal,
  accesses: Access[],
  maps: WrittenMaps,
): string[] {
  const named = accesses.flatMap((access) => (access.does === "edit" && inRepo(project.root, access.place)) || []);
  const last = journal.last("checked");
  const mayWrite = call.kind === "shell" && !isReadOnly(call.command);
  if (!last || (!mayWrite && named.length === 0)) return named;
  const at = Date.now();
  const changedAt = (file: string) =>
    fs.lstatSync(`${project.root}/${file}`, { throwIfNoEntry: false })?.mtimeMs ?? Infinity;
  const changed = mayWrite ? maps.paths.filter((file) => changedAt(file) >= last.at && !last.gone.includes(file)) : [];
  const edited = [...new Set([...named, ...changed])];
  if (edited.length > 0)
    journal.add({ type: "checked", at, gone: edited.filter((file) => changedAt(file) === Infinity) });
  return edited.length <= MAX_EDITED ? edited : [];
}

function isReadOnly(command: string): boolean {
  const bare = command.replace(/'[^']*'|"(?:[^"\\$`]|\\.)*"|\d?> ?\/dev\/null|2>&1/g, "");
  return (
    !/[>`]|\$\(/.test(bare) &&
    bare.split(/&&|\|\|?|[;\n]/).every((part) => !part.trim() || ONLY_READS.test(part) || ONLY_TESTS.test(part))
  );
}
