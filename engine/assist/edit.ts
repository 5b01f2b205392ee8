// What an edit touches besides its own lines: the uses that it left behind, imports that it broke, and tests.
import { type CodeMap, shellQuote } from "orchestration-kit";
import { runs } from "../calls/calls.ts";
import { changeIn } from "../dependents/changes.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { collect, named } from "../references/values.ts";
import { clipped, quoted } from "../text/lines.ts";
import { qualifiedName } from "../text/symbols.ts";
import { blockAround, largestStatement } from "./blocks.ts";
import { Page, type Space } from "./page.ts";
import { nearestTests } from "./tests.ts";

const MAX_USES = 10;
const MAX_TEXT = 120;
const MAX_TESTS = 4;
/** Finding the uses of a name that more files hold would keep the agent waiting. */
const MAX_HOLDERS = 40;

export interface Consequence {
  /** The same for as long as it is the same thing, so that it is told once. */
  key: string;
  text: string;
  /** The files that it points to. */
  paths: string[];
}

/** @param edited The paths that the edit changed, made or deleted. */
export async function consequencesOf(before: CodeMap, after: CodeMap, edited: readonly string[]) {
  const paths = edited.filter((path) => before.file(path)?.id !== after.file(path)?.id);
  const changes = paths.map((path) => changeIn(path, before, after));
  const changed = changes.flatMap((change) => change.changed);
  const removed = changes.flatMap((change) => change.removed);
  const signaturesIn = (map: CodeMap, { file, symbol }: Located) =>
    named(map.file(file.path)?.symbols ?? [], symbol.name).flatMap((one) =>
      one.parent === symbol.parent ? one.signature : [],
    );
  const altered = changed.filter(
    (one) =>
      runs(one) &&
      signaturesIn(before, one).some((text) => !signaturesIn(after, one).some((now) => servesCallers(text, now))),
  );

  const left = await collect([...altered, ...removed], (one) => usesLeftBehind(before, after, one));
  const broken = [
    ...new Set(paths.flatMap((path) => [path, ...before.importersOf(path).map((edge) => edge.path)])),
  ].flatMap((path) => newlyUnresolved(before, after, path));
  const kept = paths.filter((path) => after.file(path));
  const identifiers = changes.flatMap((change) => change.identifiers);
  const tests = kept.length > 0 ? nearestTests(after, kept, [...changed, ...removed], identifiers) : [];
  return { consequences: [...left, ...broken], tests: tests.slice(0, MAX_TESTS) };
}

/** Whether a signature is the old one, or has only gained optional parameters at its end. */
function servesCallers(old: string, now: string): boolean {
  let shared = 0;
  while (shared < old.length && old[shared] === now[shared]) shared++;
  const rest = old.slice(shared);
  if (!rest.startsWith(")") || !now.endsWith(rest)) return old === now;
  const added = now.slice(shared, -rest.length).replace(/<[^<>]*>|\[[^[\]]*\]|\{[^{}]*\}/g, "");
  return added.split(",").every((one) => /^\s*(?:$|\.\.\.|\*|\w+\?)|=(?!>)/.test(one));
}

/** The uses that a symbol had before, on lines that still read the same. */
async function usesLeftBehind(before: CodeMap, after: CodeMap, subject: Located): Promise<Consequence[]> {
  const { name, signature, kind } = subject.symbol;
  const isGone = subject.file === before.file(subject.file.path);
  const file = before.file(subject.file.path);
  const symbol = file && named(file.symbols, name).find(({ parent }) => parent === subject.symbol.parent);
  if (!file || !symbol || kind === "route") return [];
  const told = `${qualifiedName(symbol)} ${isGone ? "is gone" : "has a new signature"}`;
  const key = `${file.path} ${told} ${signature}`;
  const references = References.of(before);
  if (references.holdersOf(name).length > MAX_HOLDERS) {
    return [{ key, text: `${told}. To list its uses: git grep -nw ${shellQuote(name)}`, paths: [] }];
  }
  const uses = (await references.to({ file, symbol })).filter((use) => isGone || use.kind !== "import");
  const rows = await collect(uses, async ({ file: { path }, line, certain }) => {
    const now = sameLineIn(after, before, path, line);
    if (now === undefined || (isGone && (await isStillBound(after, path, now, name)))) return [];
    const text = clipped(after.show(path).lines[now - 1]?.trim() ?? "", MAX_TEXT);
    return [{ path, text: `${quoted(path)}:${now}${certain ? "" : "?"} ${text}` }];
  });
  const more = rows.length > MAX_USES ? [`… and ${rows.length - MAX_USES} more`] : [];
  const lines = [
    `${told}, and these uses were not changed:`,
    ...rows.slice(0, MAX_USES).map(({ text }) => text),
    ...more,
  ];
  return rows.length > 0 ? [{ key, text: lines.join("\n"), paths: rows.map(({ path }) => path) }] : [];
}

/** Where a line stands now, if it and the rest of its statement read as they did. */
function sameLineIn(after: CodeMap, before: CodeMap, path: string, line: number): number | undefined {
  if (before.file(path)?.id === after.file(path)?.id) return line;
  const old = before.show(path).lines;
  const now = after.show(path).lines;
  const { endLine } = largestStatement(old, line, { line, endLine: old.length }, 0);
  // A call's arguments may stand on the lines after it.
  const statement = old.slice(line - 1, /[(,]\s*$/.test(old[line - 1] ?? "") ? endLine : line);
  const starts = now.flatMap((_, at) => (statement.every((text, step) => now[at + step] === text) ? at + 1 : []));
  return starts.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}

/** As when the symbol has only moved to another file. */
async function isStillBound(map: CodeMap, path: string, line: number, name: string): Promise<boolean> {
  const file = map.file(path);
  const uses = file && (await References.of(map).from(file, line, line, (use) => use.name === name));
  return uses?.some(({ targets }) => targets.length > 0) === true;
}

function newlyUnresolved(before: CodeMap, after: CodeMap, path: string): Consequence[] {
  const earlier = before.file(path)?.unresolved ?? [];
  return (after.file(path)?.unresolved ?? [])
    .filter((specifier) => !earlier.includes(specifier))
    .map((specifier) => `${quoted(path)} imports ${quoted(specifier)}, which does not resolve.`)
    .map((text) => ({ key: text, text, paths: [path] }));
}

/** The whole functions that differ between two maps, for whoever is to review them. */
export function changedCode(before: CodeMap, after: CodeMap, space: Space): Page {
  const page = new Page(after, space);
  const files = after.files.filter(({ path, id, generated }) => !generated && before.file(path)?.id !== id);
  for (const file of files.sort((a, b) => Number(a.test) - Number(b.test))) {
    const old = new Set(before.show(file.path).lines);
    const { lines } = after.show(file.path);
    for (const [at, text] of lines.entries()) {
      if (!old.has(text)) page.add({ ...blockAround(file, lines, at + 1), file });
    }
  }
  return page;
}
