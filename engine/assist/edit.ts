// What an edit touches besides its own lines: files that no longer parse, imports, uses, and tests.
import type { CodeMap, Import } from "orchestration-kit";
import { runs } from "../calls/calls.ts";
import { changeIn } from "../dependents/changes.ts";
import type { Located } from "../references/subject.ts";
import { collect, named } from "../references/values.ts";
import { quoted } from "../text/lines.ts";
import { identifiersIn } from "../text/whole-word.ts";
import { type Consequence, callersLeftBehind, type Edit, usersLeftBehind } from "./left-behind.ts";
import { servesCallers } from "./signatures.ts";
import { nearestTests } from "./tests.ts";

const MAX_TESTS = 4;
/** Of each kind. A larger change is one for the type checker and the tests. */
const MAX_SYMBOLS = 8;

const about = (path: string, text: string): Consequence => ({ keys: [text], text, paths: [path] });

/** The most pressing come first. */
export async function consequencesOf(edit: Edit) {
  const { before, after } = edit;
  const differing = edit.paths.filter((path) => before.file(path)?.id !== after.file(path)?.id);
  const problems = differing.flatMap((path) => newProblemIn(edit, path) ?? []);
  // What stands after a syntax error only seems to be gone.
  const paths = differing.filter((path) => !problems.some((problem) => problem.paths.includes(path)));
  const changes = paths.map((path) => changeIn(path, before, after));
  const changed = changes.flatMap((change) => change.changed);
  const removed = changes.flatMap((change) => change.removed);

  const importers = paths.flatMap((path) => before.importersOf(path).map((edge) => edge.path));
  const unresolved = [...new Set([...paths, ...importers])].flatMap((path) => newlyUnresolved(edit, path));
  const broken = new Set(unresolved.flatMap((one) => one.paths));
  const isImplied = ({ file, symbol }: Located) =>
    removed.some((owner) => owner.file === file && owner.symbol.name === symbol.parent) ||
    (!after.file(file.path) && file.importedBy.some(({ path }) => broken.has(path)));
  const gone = removed.filter((one) => one.symbol.kind !== "route" && !isImplied(one));
  const altered = changed.filter((one) => one.symbol.kind !== "route" && runs(one) && breaksCallers(edit, one));
  const consequences = [
    ...problems,
    ...unresolved,
    ...(await collect(paths, (path) => lostExports(edit, path))),
    ...(await collect(altered.slice(0, MAX_SYMBOLS), async (one) => [await callersLeftBehind(edit, one)])),
    ...(await collect(gone.slice(0, MAX_SYMBOLS), async (one) => [await usersLeftBehind(edit, one)])),
  ];

  const kept = paths.filter((path) => after.file(path));
  const identifiers = changes.flatMap((change) => change.identifiers);
  const tests = kept.length > 0 ? nearestTests(after, kept, [...changed, ...removed], identifiers) : [];
  return { consequences, tests: tests.slice(0, MAX_TESTS) };
}

function newProblemIn({ before, after }: Edit, path: string): Consequence | undefined {
  const [problem] = before.file(path)?.problems.length ? [] : (after.file(path)?.problems ?? []);
  if (!problem) return undefined;
  return about(
    path,
    `${quoted(path)}${problem.line ? `:${problem.line}` : ""} could not be read in full: ${problem.message}`,
  );
}

function breaksCallers({ before, after }: Edit, { file, symbol }: Located): boolean {
  const signaturesIn = (map: CodeMap) =>
    named(map.file(file.path)?.symbols ?? [], symbol.name).flatMap((one) =>
      one.parent === symbol.parent ? one.signature : [],
    );
  return signaturesIn(before).some((old) => !signaturesIn(after).some((now) => servesCallers(old, now, file.plugin)));
}

function newlyUnresolved({ before, after }: Edit, path: string): Consequence[] {
  const earlier = before.file(path)?.unresolved ?? [];
  return (after.file(path)?.unresolved ?? [])
    .filter((specifier) => !earlier.includes(specifier))
    .map((specifier) => about(path, `${quoted(path)} imports ${quoted(specifier)}, which does not resolve.`));
}

/** Names that a file only passed on, and that others still take from it. */
async function lostExports({ before, after }: Edit, path: string): Promise<Consequence[]> {
  const old = before.file(path);
  const text = after.file(path) && after.repo.read(path);
  if (!old || text === undefined || /\b(?:export|import) \*/.test(text)) return [];
  const kept = new Set([...identifiersIn(text), ...old.symbols.map(({ name }) => name), "default"]);
  const lost = new Set(identifiersIn(before.repo.read(path)).filter((word) => !kept.has(word)));
  const lostIn = ({ names = [] }: Import) => names.filter((name) => lost.has(name));
  const takers = after
    .importersOf(path)
    .filter((importer) => after.file(importer.path)?.specifiers.some((one) => lostIn(one).length > 0));
  return collect(takers, async (taker) =>
    (await after.resolutionsOf(taker.path))
      .flatMap((one) => (one.to === "file" && one.path === path ? lostIn(one) : []))
      .map((name) => `${quoted(taker.path)} imports ${name} from ${quoted(path)}, which no longer has it.`)
      .map((told) => about(taker.path, told)),
  );
}
