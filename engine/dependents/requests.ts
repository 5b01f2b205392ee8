// The tests that request a route. No import or reference leads from them to its handler: only the URL does.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import type { Located } from "../references/subject.ts";
import { holdersOf } from "../words/holders.ts";
import { canBeRun } from "./runnable.ts";

/** A string with a slash in it, up to its query. What is put into it, as by `{user["id"]}`, may hold quotes. */
const URL_IN_STRING = /["'`]((?:\{[^{}\n]{0,80}\}|[^"'`\s{?#]){2,200})(?=["'`?#])/g;
const HOST = /^https?:\/\/[^/]*/;
const PLACEHOLDER = /^[:*]|[{<[%]/;

/** The routes that a symbol serves: itself, or those that stand on it as decorators or attributes. */
export const routesOf = ({ file, symbol }: Located): Located[] =>
  file.symbols
    .filter((one) => one.kind === "route" && one.endLine === symbol.endLine && one.line <= symbol.line)
    .map((route) => ({ file, symbol: route }));

export interface Requested {
  route: Located;
  tests: MappedFile[];
  /** How many steps those tests are from the change. */
  distance: number;
}

/** The tests that write a route's URL, or use a helper's constant or function that does. */
export function testsRequesting(map: CodeMap, { symbol }: Located): MappedFile[] {
  const route = segmentsOf(symbol.name.slice(symbol.name.indexOf("/")));
  const word = route.findLast((segment) => !PLACEHOLDER.test(segment))?.match(/\w+/)?.[0];
  if (!word) return [];
  const tests = map.files.filter(({ test }) => test);
  const found = holdersOf(tests, word).flatMap((file) => {
    const lines = urlsIn(map, file)
      .filter(({ segments }) => isEndOf(route, segments))
      .map(({ line }) => line);
    if (lines.length === 0) return [];
    if (canBeRun(file, map)) return [file];
    const names = lines.flatMap((line) => enclosingSymbol(file, line)?.name ?? []);
    return names.flatMap((name) => holdersOf(tests, name));
  });
  return [...new Set(found)].filter((file) => canBeRun(file, map));
}

interface Url {
  line: number;
  segments: string[];
}

/** A change can reach hundreds of routes, and each is looked for in much the same files. */
const urlsByFile = new WeakMap<MappedFile, Url[]>();

function urlsIn(map: CodeMap, file: MappedFile): Url[] {
  const urls =
    urlsByFile.get(file) ??
    (map.repo.read(file.path) ?? "").split("\n").flatMap((text, at) =>
      [...(text.includes("/") ? text.matchAll(URL_IN_STRING) : [])]
        .map(([, url = ""]) => url)
        .filter((url) => url.includes("/"))
        .map((url) => ({ line: at + 1, segments: segmentsOf(url.replace(HOST, "")) })),
    );
  urlsByFile.set(file, urls);
  return urls;
}

const segmentsOf = (path: string): string[] => path.split("/").filter(Boolean);

/** A test often leaves the start of a URL to its client or to a variable, so the ends are compared. */
function isEndOf(route: string[], url: string[]): boolean {
  const start = url.findIndex((segment) => !PLACEHOLDER.test(segment));
  const written = start < 0 ? [] : url.slice(start);
  if (written.length === 0 || written.length > route.length) return false;
  return route.slice(-written.length).every((segment, at) => {
    // Without a fixed word to start from, any path would fit a route that ends in a parameter.
    if (PLACEHOLDER.test(segment)) return at > 0;
    return segment.toLowerCase() === written[at]?.toLowerCase();
  });
}
