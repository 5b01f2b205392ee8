// Judges the searches of a tool call: which count towards opening the gate, and which the maps could not answer.
import type { Journal } from "../../engine/index.ts";
import type { Search } from "./access.ts";
import type { MapText } from "./map-text.ts";
import { allowsHits, type Options } from "./options.ts";
import { isTrivial, keyOf, literalsOf, matchesKeyword } from "./pattern.ts";

interface Gate {
  journal: Journal;
  options: Options;
  maps: MapText;
}

/** A search of the maps. A filter further down its pipeline can make it relevant, but not a second pattern. */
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
    !options.strict && best.length > 0 && !stopWords.includes(keyOf(runs)) && maps.hasHit(runs, best);
  const stages = [
    literals,
    ...(options.strict ? [] : filters).map((filter) => literalsOf(filter.pattern, filter.dialect)),
  ].filter(isTelling);
  const opens = isEnough === true && !options.strict;
  journal.add({
    type: "search",
    pattern: pattern.replaceAll("\n", " ").slice(0, 80),
    key: stages.length > 0 ? stages.map(keyOf).join(" ") : keyOf(literals),
    counts: opens || stages.length > 0,
    matchesKeyword: opens || stages.some((runs) => matchesKeyword(runs, journal.keywords()) || findsTask(runs)),
  });
}

/** A search of the source that the maps cannot stand in for: for text that they lack, or for a name already shown. */
export function isBeyondMaps({ pattern, dialect }: Search, { journal, options, maps }: Gate): boolean {
  const literals = literalsOf(pattern, dialect);
  if (options.strict || isTrivial(literals, options.minPatternLength)) return false;
  const shown = allowsHits(options)
    ? journal.all("shown").flatMap(({ names }) => names.map((name) => name.toLowerCase()))
    : [];
  const isShown = (runs: string[]) => runs.some((run) => run.split(/\W+/).some((word) => shown.includes(word)));
  // The notes that people leave in comments are also words of some name, in any large repo.
  const isNote = /\b(?:TODO|FIXME|HACK|XXX)\b/.test(pattern.replaceAll("\\b", " "));
  return isNote || literals.some(isShown) || literals.some((runs) => !maps.hasHit([runs]));
}
