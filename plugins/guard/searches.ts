// Judges the searches of a tool call: which count towards opening the gate.
import type { Journal, Search } from "../../engine/index.ts";
import { isTrivial, literalsOf, matchesKeyword, patternKey } from "../../engine/index.ts";
import type { MapText } from "./map-text.ts";
import type { Options } from "./options.ts";

export interface Gate {
  journal: Journal;
  options: Options;
  maps: MapText;
}

/** A filter further down its pipeline can make it relevant, but not a second pattern. */
export function noteSearch(
  { pattern, dialect, filters = [], isEnough }: Search,
  { journal, options, maps }: Gate,
): void {
  const literals = literalsOf(pattern, dialect);
  const isTelling = (runs: string[][]) =>
    !isTrivial(runs, options.minPatternLength) && (!options.requireHit || maps.hasHit(runs));
  const stopWords = [...(options.stopWords ?? []), ...options.extraStopWords].map((word) => word.toLowerCase());
  const best = journal.last("task")?.leads.map(({ path }) => path) ?? [];
  const findsTask = (runs: string[][]) =>
    !options.strict && best.length > 0 && !stopWords.includes(patternKey(runs)) && maps.hasHit(runs, best);
  const stages = [
    literals,
    ...(options.strict ? [] : filters).map((filter) => literalsOf(filter.pattern, filter.dialect)),
  ].filter(isTelling);
  const opens = isEnough === true && !options.strict;
  journal.add({
    type: "search",
    pattern: pattern.replaceAll("\n", " ").slice(0, 80),
    key: stages.length > 0 ? stages.map(patternKey).join(" ") : patternKey(literals),
    counts: opens || stages.length > 0,
    matchesKeyword: opens || stages.some((runs) => matchesKeyword(runs, journal.keywords()) || findsTask(runs)),
  });
}
