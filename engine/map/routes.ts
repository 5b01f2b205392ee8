// Finds the routes that would answer a request.
import type { CodeMap, MappedFile } from "orchestration-kit";

/** Stands for a prefix that is worked out at run time. */
export const UNKNOWN_PREFIX = "…";

export interface RouteMatch {
  file: MappedFile;
  symbol: MappedFile["symbols"][number];
  /** Equal for routes that fit equally well. */
  score: number;
}

const REQUEST =
  /^(?:(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY|WS) +)?(https?:\/\/[^/\s]+|(?:localhost|[\w.-]+(?=:\d+\/))(?::\d+)?(?=\/))?(\/\S*)?$/i;
/** `{id}`, `<int:id>`, `[id]` and `:id`. */
const PARAMETER = /\{[^}]*\}+|<[^>]*>|\[[^\]]*\]+|:\w+(?:\([^)]*\))?\??/g;
/** One that takes the rest of the path. */
const REST = /^(?:\*|\{\*|<path:|\[+\.\.\.)|:path\}$|\.\.\.>?\}?$|^:\w+[*+]$/;
const OPTIONAL = /\?\}?$|^\{\w+=|^\[\[/;
const SCORE = { same: 4, pattern: 2, parameter: 1, whole: 1000, test: -0.5, anyMethod: -0.25 };

/** For `POST /orders/42`, `/orders/{id}` or a URL, best first. Any other text costs one regex, and matches nothing. */
export function routesMatching(map: CodeMap, text: string): RouteMatch[] {
  const [, verb, host, target] = REQUEST.exec(text.trim()) ?? [];
  if (!host && !target) return [];
  const method = verb?.toUpperCase();
  const asked = segmentsOf((target ?? "").replace(/(?:#|\?(?![}/]|$)).*/, ""));
  // The absolute path of a file must not pass for a request to a route that takes anything.
  const mayBeFile = !verb && !host && /\.[a-z]+(?::[\w.-]+)?$/.test(asked.at(-1) ?? "");
  const matches: RouteMatch[] = [];
  for (const file of map.files) {
    for (const symbol of file.symbols) {
      if (symbol.kind !== "route") continue;
      const [own, path = ""] = symbol.name.split(" ");
      if (method && own !== method && own !== "ANY" && method !== "ANY") continue;
      const route = segmentsOf(path);
      if (mayBeFile && route.at(-1) !== asked.at(-1)) continue;
      const fit = fitOf(route, asked);
      const penalty = (file.test ? SCORE.test : 0) + (own === (method ?? "GET") ? 0 : SCORE.anyMethod);
      if (fit !== undefined) matches.push({ file, symbol, score: fit + penalty });
    }
  }
  matches.sort((a, b) => b.score - a.score);
  const isWhole = ({ score }: RouteMatch) => score > SCORE.whole / 2;
  return matches.some(isWhole) ? matches.filter(isWhole) : matches;
}

/** Express writes an optional part as `{/:id}` or `{/*rest}`. */
export const segmentsOf = (path: string): string[] =>
  path
    .toLowerCase()
    .replace(/\{\/([^{}]*)\}/g, "/$1?")
    .split("/")
    .filter(Boolean);

/** A proxy or a setting may add a prefix that the source does not show, so the request's end alone may fit. */
function fitOf(route: string[], asked: string[]): number | undefined {
  const whole = scoreOf(route, asked);
  // A route that takes anything must not hide one that fits after such a prefix.
  if (whole !== undefined) return whole > 0 || asked.length === 0 ? SCORE.whole + whole : 0;
  const known = route.slice(route.lastIndexOf(UNKNOWN_PREFIX) + 1);
  if (!known[0] || isOpen(known[0])) return undefined;
  return asked.map((_, from) => scoreOf(known, asked.slice(from))).find((score) => score !== undefined);
}

/** Whether a segment is a parameter, and so takes any text. */
export const isOpen = (segment: string): boolean => segment.replace(PARAMETER, "") === "" || REST.test(segment);

function scoreOf(route: string[], asked: string[]): number | undefined {
  let score = 0;
  for (const [at, segment] of route.entries()) {
    const given = asked[at];
    if (REST.test(segment) && given !== segment) return score;
    if (given === undefined) return route.slice(at).every((rest) => OPTIONAL.test(rest)) ? score : undefined;
    const fit = segmentScore(segment, given);
    if (fit === undefined) return undefined;
    score += fit;
  }
  return route.length === asked.length ? score : undefined;
}

function segmentScore(segment: string, given: string): number | undefined {
  if (segment === given) return SCORE.same;
  if (isOpen(segment)) return isOpen(given) ? SCORE.pattern : SCORE.parameter;
  // As in `stream.{container}`.
  const pieces = segment.split(PARAMETER);
  const fits = pieces.length > 1 && pieces.every((piece) => given.includes(piece)) && given.startsWith(pieces[0] ?? "");
  return fits ? SCORE.pattern : undefined;
}
