import { posix } from "node:path";
import type { CodeMap } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { unsearchedFor } from "../map/unread.ts";
import { lastName } from "../references/binder.ts";
import { linesWith, type Mention, mentionsInTexts, mentionsOf } from "../references/mentions.ts";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import { changeIn } from "./changes.ts";
import { FileUses } from "./file-uses.ts";
import { fixtureTakers, testsSetUpBy } from "./fixtures.ts";
import { Follower } from "./follow.ts";
import { type Requested, routesOf } from "./requests.ts";
import { shortlistOf } from "./shortlist.ts";
import { type SignatureChange, signatureChanges } from "./signatures.ts";
import { type Dependent, nearestFirst, spread, stepsFrom } from "./spread.ts";
import { type Changed, rankTests } from "./tests.ts";
import { isKnownByName, namesGoneFrom, stepsByName } from "./texts.ts";

export interface Impact {
  /** The files or declarations that were asked about, or the files that the change touched. */
  targets: { path: string; name?: string; line?: number; isUnmapped?: true }[];
  /** Only for a change. */
  signatures?: SignatureChange[];
  dependents: Dependent[];
  /** The test files that can be run, likeliest to be affected first. */
  tests: string[];
  /** The few of `tests` to run first. It has an end-to-end suite only where nothing else covers the change. */
  shortlist: string[];
  /** Files that could not be mapped, and so might be dependents too. */
  skipped: string[];
  /** Changed files that are not source, whose dependents no map knows. */
  unmapped: string[];
  /** Source files that no plugin read, and that have a target's name in their text. */
  unsearched: string[];
  /** Lines that no reader accounts for, and that hold a target's name, or one that the change removed or altered. */
  mentions: Mention[];
  /** The names whose mentions were not looked for, since there were too many. */
  unsought: string[];
}

/** Each name costs a search of every text file. */
const MAX_MENTIONED = 30;

function withinLimit(names: string[]): { sought: string[]; unsought: string[] } {
  const distinct = [...new Set(names)];
  return { sought: distinct.slice(0, MAX_MENTIONED), unsought: distinct.slice(MAX_MENTIONED) };
}

const distinctPlaces = (mentions: Mention[]): Mention[] => distinctBy(mentions, ({ path, line }) => `${path}:${line}`);

/** What depends on some files, each given by its path, and symbols. */
export async function dependentsOf(map: CodeMap, found: readonly (string | Located)[]): Promise<Impact> {
  const uses = await FileUses.of(map);
  const paths = found.filter((one) => typeof one === "string");
  const named = found.filter((one) => typeof one !== "string");
  const targets = found.map((one) =>
    typeof one === "string"
      ? { path: one, ...(!map.file(one) && { isUnmapped: true as const }) }
      : { path: one.file.path, name: qualifiedName(one.symbol), line: one.symbol.line },
  );
  const held = paths.flatMap((path) => symbolsIn(map, path));
  const requests: Requested[] = [];
  const steps = [
    ...paths.flatMap((path) => stepsFrom(uses, path)),
    ...paths.filter((path) => !map.file(path) || isKnownByName(path)).flatMap((path) => stepsByName(map, path)),
    ...(await new Follower(map, uses, requests).follow(named, true)),
    // Imports miss those who call a class through its interface, or take a fixture.
    ...(await new Follower(map, uses, requests).follow(held, false)),
  ];
  // A symbol's own file is left in: it may be reached again, and then all that it exports is affected.
  const dependents = spread(uses, steps, new Set(paths)).filter(
    ({ path }) => !targets.some((target) => target.path === path),
  );
  const subject = { paths: targets.map(({ path }) => path), symbols: [...named, ...held], requests };
  const { sought, unsought } = withinLimit([
    ...paths.map((path) => posix.basename(path)),
    ...namesOf(held.filter(({ symbol }) => !symbol.parent)),
  ]);
  const reached = new Set([...paths, ...dependents.map(({ path }) => path)]);
  // A file that no code imports is often loaded by a string, and must not pass for dead. That is worth the parsing.
  const seemsUnused = dependents.every(({ test }) => test);
  const mentions = distinctPlaces([
    ...(await mentionsOf(map, namesOf(named))),
    ...(seemsUnused ? await mentionsOf(map, sought) : mentionsInTexts(map, sought)),
  ]).filter(({ path }) => !reached.has(path));
  return { ...answer(map, targets, dependents, subject), mentions, unsought };
}

const namesOf = (symbols: readonly Located[]): string[] =>
  symbols.flatMap(({ symbol: { name, kind } }) => (kind === "route" || name === "default" ? [] : name));

function symbolsIn(map: CodeMap, path: string): Located[] {
  const file = map.file(path);
  return (
    file?.symbols
      .filter((symbol) => symbol.export !== "internal" || symbol.kind === "route")
      .map((symbol) => ({ file, symbol })) ?? []
  );
}

/** What depends on the difference between two maps. `touched` are the paths of all files that differ, source or not. */
export async function impactOfChange(before: CodeMap, after: CodeMap, touched: readonly string[]): Promise<Impact> {
  const uses = await FileUses.of(after);
  const isSource = (path: string) => before.file(path) ?? after.file(path) ?? uses.of(path).length > 0;
  const changed = new Set(touched.filter(isSource));
  const unmapped = touched.filter((path) => !changed.has(path));
  const byName = touched.filter((path) => !changed.has(path) || isKnownByName(path));
  const signatures = [...changed].flatMap((path) => signatureChanges(path, before.file(path), after.file(path)));
  const changes = [...changed].map((path) => {
    const change = changeIn(path, before, after);
    const passesOnOthers = signatures.some(
      (one) => one.path === path && (one.before ?? one.after)?.startsWith("re-export "),
    );
    return { ...change, path, isWhole: change.isWhole || passesOnOthers };
  });
  const requests: Requested[] = [];
  const reach = async (map: CodeMap, graph: FileUses, paths: string[], symbols: Located[]) => {
    const steps = [
      ...paths.flatMap((path) => stepsFrom(graph, path)),
      ...byName.flatMap((path) => stepsByName(map, path)),
      ...(await new Follower(map, graph, requests).follow(symbols, false)),
    ];
    return spread(graph, steps, changed);
  };
  const wholes = changes.filter(({ isWhole }) => isWhole).map(({ path }) => path);
  const symbols = changes.flatMap((change) => change.changed);
  const dependents = new Map((await reach(after, uses, wholes, symbols)).map((one) => [one.path, one]));

  // Those who took what is gone no longer lead to it, and are the likeliest to break.
  const removed = changes.flatMap((change) => change.removed);
  const shrunk = wholes.filter(
    (path) =>
      before.file(path) &&
      (!after.file(path) || signatures.some((one) => one.path === path && one.change === "removed")),
  );
  for (const one of removed.length + shrunk.length > 0
    ? await reach(before, await FileUses.of(before), shrunk, removed)
    : []) {
    const known = dependents.get(one.path);
    const isStronger = !known || (one.how === "uses" && (known.how !== "uses" || one.distance < known.distance));
    if (isStronger) dependents.set(one.path, one);
  }
  const targets = [...changed].map((path) => ({ path }));
  const subject = {
    paths: [...changed],
    identifiers: changes.flatMap((change) => change.identifiers),
    symbols: [...symbols, ...removed, ...symbols.flatMap(routesOf)],
    requests,
  };
  const altered = signatures.filter(({ change }) => change === "altered").map(({ name }) => lastName(name));
  const ofTexts = withinLimit(byName.flatMap((path) => namesGoneFrom(path, before, after)));
  const ofCode = withinLimit([...namesOf(removed.filter(({ file }) => !file.test)), ...altered]);
  const mentions = distinctPlaces([
    ...(await mentionsOf(after, ofCode.sought)),
    ...ofTexts.sought.flatMap((name) => linesWith(after, name)).filter(({ path }) => !byName.includes(path)),
  ]);
  const unsought = [...ofCode.unsought, ...ofTexts.unsought];
  return { ...answer(after, targets, [...dependents.values()], subject), signatures, unmapped, mentions, unsought };
}

function answer(
  map: CodeMap,
  targets: Impact["targets"],
  reached: Dependent[],
  changed: Changed,
): Omit<Impact, "mentions" | "unsought"> {
  const dependents = distinctBy(
    [...reached, ...fixtureTakers(map, reached), ...testsSetUpBy(map, changed.paths)],
    ({ path }) => path,
  ).sort(nearestFirst);
  // A member's plain name, such as `name`, stands in any file. It is searched for only where it was asked about.
  const names = changed.symbols
    .filter(({ symbol }) => !symbol.parent && symbol.export !== "internal")
    .map(({ symbol }) => symbol.name);
  const asked = targets.flatMap(({ name }) => name?.split(".").at(-1) ?? []);
  const tests = rankTests(map, changed, dependents);
  return {
    targets,
    dependents,
    tests: tests.map(({ file }) => file.path),
    shortlist: shortlistOf(tests),
    skipped: map.skipped.map(({ path }) => path),
    unmapped: [],
    unsearched: unsearchedFor(map, [...names, ...asked]),
  };
}
