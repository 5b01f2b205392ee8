// Where a question's words stand together in the files that are not mapped: settings, templates, other code, docs.

import type { CodeMap } from "orchestration-kit";
import { isProductText, textKindOf } from "../map/unread.ts";
import { stemsOf } from "../prompt/inflection.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { STOP_WORDS } from "../prompt/vocabulary.ts";
import { lineFinder } from "../text/line-finder.ts";

/** These files have no index, so only so many are read: those nearest to the root. */
const MAX_FILES = 3000;
const MAX_DOCS = 100;
const MAX_WORDS = 12;
const MAX_PLACES = 200;
/** Words count as standing together within so many lines. */
const WINDOW = 5;
/** A passage must hold this share of the words, and two of them if there are as many. */
const LEAST_SHARE = 0.6;
/** Prose has any words together by chance. */
const WEIGHT_OF_DOCS = 0.6;
/** They say what kind of place is sought, and do not stand in it. */
const ABOUT_SETTINGS = ["configured", "defined", "declared", "set", "setting", "settings", "stored"];

export interface Passage {
  path: string;
  line: number;
  endLine: number;
  score: number;
}

/** At most one for each file, best first. A long prompt, such as a bug report, gets none. */
export function passagesFor(map: CodeMap, prompt: Prompt, most: number): Passage[] {
  const words = prompt.keywords([...STOP_WORDS, ...ABOUT_SETTINGS]);
  if (words.length === 0 || words.length > MAX_WORDS) return [];
  const stems = words.map((word) => stemsOf(word)[0] ?? word);
  const least = Math.max(Math.min(2, stems.length), Math.ceil(stems.length * LEAST_SHARE));
  const docs = map.texts.paths.filter((path) => textKindOf(path) === "doc");
  const paths = [...nearest(map.texts.paths.filter(isProductText), MAX_FILES), ...nearest(docs, MAX_DOCS)];
  const holders = stems.map((stem) => ({ stem, paths: new Set(map.texts.mayHold(paths, [stem])) }));
  const mayHaveEnough = (path: string) =>
    holders.filter(({ stem, paths }) => paths.has(path) || path.toLowerCase().includes(stem)).length >= least;
  const best = map.texts
    .read(paths.filter(mayHaveEnough))
    .flatMap(({ path, text }) => bestPassage(path, text.toLowerCase(), stems, least) ?? [])
    .sort((a, b) => b.score - a.score)
    .slice(0, most);
  // Again in the text that may be shown, so that a secret never matches. Masking every file would take too long.
  return best.flatMap(
    ({ path }) => bestPassage(path, map.show(path).lines.join("\n").toLowerCase(), stems, least) ?? [],
  );
}

function nearest(paths: string[], room: number): string[] {
  const withDepths = paths.map((path) => ({ path, depth: path.split("/").length }));
  return withDepths
    .sort((a, b) => a.depth - b.depth)
    .slice(0, room)
    .map(({ path }) => path);
}

function bestPassage(path: string, text: string, stems: string[], least: number): Passage | undefined {
  const inPath = stems.filter((stem) => path.toLowerCase().includes(stem));
  if (stems.filter((stem) => inPath.includes(stem) || text.includes(stem)).length < least) return undefined;
  const lineAt = lineFinder(text);
  const weight = isProductText(path) ? 1 : WEIGHT_OF_DOCS;
  const places = stems
    .flatMap((stem) => offsetsOf(stem, text).map((offset) => ({ stem, line: lineAt(offset) })))
    .sort((a, b) => a.line - b.line);
  let best: Passage | undefined;
  for (const [at, { line }] of places.entries()) {
    const near = places.slice(at, at + WINDOW * stems.length).filter((place) => place.line < line + WINDOW);
    const inLines = new Set(near.map(({ stem }) => stem));
    const held = new Set([...inLines, ...inPath]).size;
    const score = (held + inLines.size / MAX_WORDS + inPath.length / 2) * weight;
    if (held >= least && score > (best?.score ?? 0)) best = { path, line, endLine: near.at(-1)?.line ?? line, score };
  }
  return best;
}

function offsetsOf(stem: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(stem); at >= 0 && offsets.length < MAX_PLACES; at = text.indexOf(stem, at + 1))
    offsets.push(at);
  return offsets;
}
