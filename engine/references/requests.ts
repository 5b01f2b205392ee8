// Joins a client to its server: a request is a use of the route that would answer it.

import { type CodeMap, type MappedFile, remembered } from "orchestration-kit";
import { isOpen, segmentsOf, UNKNOWN_PREFIX } from "../map/routes.ts";
import type { Located } from "./subject.ts";
import { type Url, urlsIn } from "./urls.ts";

export interface Request {
  file: MappedFile;
  line: number;
  route: Located;
  /** Its method is known, and no other route fits as well. */
  certain: boolean;
}

interface Pattern {
  route: Located;
  method: string;
  /** A parameter is "". */
  segments: string[];
}

const SCORE = { word: 4, parameter: 1, sameLength: 2 };
const patternsByMap = new WeakMap<CodeMap, Map<string, Pattern[]>>();

function patternOf(route: Located): Pattern {
  const [method = "", path = ""] = route.symbol.name.split(" ");
  const segments = segmentsOf(path);
  const known = segments.slice(segments.lastIndexOf(UNKNOWN_PREFIX) + 1);
  return { route, method, segments: known.map((segment) => (isOpen(segment) ? "" : segment)) };
}

/** By the last fixed segment, which any request for the route has to write. */
function patternsOf(map: CodeMap): Map<string, Pattern[]> {
  return remembered(patternsByMap, map, () => {
    const patterns = new Map<string, Pattern[]>();
    for (const file of map.files) {
      for (const symbol of file.symbols.filter(({ kind }) => kind === "route")) {
        const pattern = patternOf({ file, symbol });
        remembered(patterns, pattern.segments.findLast(Boolean) ?? "", () => []).push(pattern);
      }
    }
    patterns.delete("");
    return patterns;
  });
}

/** A word that every file with a request for this route holds. A route with no fixed word has no known requests. */
export const wordOfRoute = (route: Located): string | undefined =>
  /\w+/.exec(
    route.symbol.name
      .split("/")
      .slice(1)
      .findLast((segment) => segment && !isOpen(segment)) ?? "",
  )?.[0];

/** The requests in some lines of a file. */
export function requestsIn(map: CodeMap, file: MappedFile, first = 1, last = Number.POSITIVE_INFINITY): Request[] {
  const urls = urlsIn(map, file).filter(({ line }) => first <= line && line <= last);
  return urls.flatMap((url) => {
    const scored = [...new Set(url.segments)]
      .flatMap((segment) => patternsOf(map).get(segment) ?? [])
      .filter(({ route }) => !route.file.test || route.file === file)
      .filter(({ method }) => method === "ANY" || method === (url.method ?? method))
      .map((pattern) => ({ route: pattern.route, score: scoreOf(pattern, url) }));
    const most = scored.reduce((best, { score }) => Math.max(best, score), 0);
    const best = scored.filter(({ score }) => score > 0 && score === most);
    return best.map(({ route }) => ({
      file,
      line: url.line,
      route,
      certain: url.method !== undefined && best.length === 1,
    }));
  });
}

/** A client often leaves the start of a URL to a variable, and a proxy may add to it, so the ends are compared. */
function scoreOf({ segments: route }: Pattern, { segments }: Url): number {
  const written = segments.slice(Math.max(0, segments.findIndex(Boolean)));
  const length = Math.min(route.length, written.length);
  const ending = route.slice(-length);
  // Without a fixed word to start from, any path would fit a route that ends in a parameter.
  if (!ending[0] && route.length !== written.length) return 0;
  let score = route.length === written.length ? SCORE.sameLength : 0;
  for (const [at, given] of written.slice(-length).entries()) {
    if (ending[at] && ending[at] !== given) return 0;
    score += ending[at] ? SCORE.word : SCORE.parameter;
  }
  return ending.some(Boolean) ? score : 0;
}
