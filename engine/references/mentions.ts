// The lines that hold a name and that no reader accounts for. With them, an answer is never less than grep's.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { textKindOf } from "../map/unread.ts";
import { clipped } from "../text/lines.ts";
import { linesHolding } from "../text/whole-word.ts";
import { type Form, formsByLine } from "./forms.ts";
import { References } from "./references.ts";

const MAX_TEXT = 400;
/** Where a mention is likeliest to be a use comes first. */
const ORDER = ["source", "mapped", "settings", "test", "doc", "translation"];

export interface Mention {
  path: string;
  line: number;
  text: string;
}

type Place = Pick<Mention, "path" | "line">;

/**
 * It reads every text file, which a hook should do only when it must.
 * @param listed The places that the answer has already.
 */
export async function mentionsOf(map: CodeMap, names: Iterable<string>, listed: Place[] = []): Promise<Mention[]> {
  const references = References.of(map);
  const found: Place[] = [];
  for (const name of new Set(names)) {
    for (const file of references.holdersOf(name))
      for (const line of await unexplainedLines(map, file, name)) found.push({ path: file.path, line });
    for (const place of placesInTexts(map, name)) found.push(place);
  }
  const known = new Set(listed.map(keyOf));
  return asMentions(
    map,
    found.filter((place) => !known.has(keyOf(place))),
  );
}

/** As `mentionsOf`, in the files that are not mapped alone. It parses nothing. */
export function mentionsInTexts(map: CodeMap, names: Iterable<string>): Mention[] {
  return asMentions(
    map,
    [...new Set(names)].flatMap((name) => placesInTexts(map, name)),
  );
}

/** Every line that holds a name which is no symbol's, such as a key or a class of an unmapped language. */
export function linesWith(map: CodeMap, name: string): Mention[] {
  const inCode = References.of(map)
    .holdersOf(name.match(/[\p{ID_Continue}$]+/u)?.[0] ?? name)
    .flatMap(({ path }) => linesHolding(map.repo.read(path) ?? "", name).map((line) => ({ path, line })));
  // Whoever guesses a secret must not learn where it stands.
  const isShown = ({ path, line }: Place) => map.show(path).lines[line - 1]?.includes(name);
  return asMentions(map, [...inCode, ...placesInTexts(map, name)].filter(isShown));
}

const keyOf = ({ path, line }: Place): string => `${path}:${line}`;

function placesInTexts({ texts }: CodeMap, name: string): Place[] {
  const holders = texts.read(texts.mayHold(texts.paths, [name]));
  return holders.flatMap(({ path, text }) => linesHolding(text, name).map((line) => ({ path, line })));
}

function asMentions(map: CodeMap, places: Place[]): Mention[] {
  const rankOf = (path: string) => {
    const file = map.file(path);
    return ORDER.indexOf(file ? (file.test ? "test" : "mapped") : textKindOf(path));
  };
  return distinctBy(places, keyOf)
    .map((place) => ({ ...place, rank: rankOf(place.path) }))
    .sort((a, b) => a.rank - b.rank || (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1))
    .map(({ path, line }) => ({ path, line, text: clipped(map.show(path).lines[line - 1]?.trim() ?? "", MAX_TEXT) }));
}

async function unexplainedLines(map: CodeMap, file: MappedFile, name: string): Promise<number[]> {
  const inCode = formsByLine(map.repo.read(file.path) ?? "", name);
  if (inCode.size === 0) return [];
  const { explained, local } = await References.of(map).account(file, name);
  const isExplained = (line: number, forms: Form[]) => {
    // A line that is explained may hold the name a second time, as in `total = row["total"]`.
    if (forms.length > 1 && forms.includes("quoted")) return false;
    return explained.has(line) || (local.has(line) && !forms.includes("member"));
  };
  return [...inCode].filter(([line, forms]) => !isExplained(line, forms)).map(([line]) => line);
}
