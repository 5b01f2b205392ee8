import { baseName, importerCount, type Node, nodes, stemOf } from "./model.ts";

export interface Hit {
  node: Node;
  /** Empty where the path alone matches. */
  symbol: string;
}

/** The query as typed is tried first, since a path may really hold brackets, a colon or a backslash. */
export function search(query: string): Hit[] {
  for (const reading of new Set(readingsOf(query.trim()))) {
    const words = reading.toLowerCase().split(/\s+/).filter(Boolean);
    const hits = words.length > 0 ? hitsOf(words) : [];
    if (hits.length > 0) return hits;
  }
  return [];
}

/** What surrounds a path or a name in pasted text. Each is removed in turn. */
const WRAPPINGS = {
  stackFrame: /^at (?:.*? \()?|(?<=:\d+)\)$/g,
  quotes: /^["'`]+|["'`;,]+$/g,
  keyword: /^(?:(?:new|await) +)+/,
  tag: /^<\/?| *\/?>$/g,
  lineNumber: /(?::\d+(?:[-:]\d+)?|#L\d+(?:-L\d+)?):?$/,
  // Brackets that follow a slash are a folder's name, as in `app/(shop)/page.tsx`.
  callArguments: /(?<=[^\s/\\(])(?:<.*>)?\(.*$/,
  relativeStart: /^(?:(?:\.{1,2}|[@~])?[/\\])+/,
  lastSlash: /[/\\]+$/,
};

/** What may be meant by text pasted from code, a stack trace or a terminal, the likeliest first. */
function readingsOf(query: string): string[] {
  const bare = Object.values(WRAPPINGS)
    .reduce((text, wrapping) => text.replace(wrapping, ""), query)
    .replaceAll("\\", "/");
  // An absolute path starts with folders above the repo, and an import may name `a.js` for `a.ts`.
  const ends = bare.split("/").map((_, at, parts) => parts.slice(at).join("/"));
  const paths = ends.flatMap((end) => [end, end.replace(/\.[cm]?jsx?$/, ".")]);
  // `app.core.models` is a module, and in `Store.save` or `store::Store` one part may be exported.
  const parts = bare.includes("/") ? [] : bare.split(/\.|::/);
  return [query, ...paths, parts.join("/"), ...parts.filter(isExported).reverse()];
}

const isExported = (name: string) => [...nodes.values()].some(({ file }) => file?.names.includes(name));

/** Every word must be in the path, or in the path and one symbol. Whole names come first, then much-imported files. */
function hitsOf(words: readonly string[]): Hit[] {
  const closeness = (name: string) => {
    const bare = name.toLowerCase();
    const to = (word: string) => {
      if ([bare, stemOf(bare), `${stemOf(bare)}.`].includes(word)) return 3;
      return bare.startsWith(word) ? 2 : Number(bare.includes(word));
    };
    return Math.max(...words.map((word) => to(baseName(word))));
  };
  const hits = [...nodes.values()].flatMap((node) => {
    const path = node.path.toLowerCase();
    const missing = words.filter((one) => !path.includes(one));
    const score = words.includes(path) && words.length === 1 ? 4 : closeness(baseName(path)) + 0.5;
    const own = missing.length === 0 ? [{ node, symbol: "", score }] : [];
    const symbols = (node.file?.names ?? [])
      .filter((name) => missing.every((one) => name.toLowerCase().includes(one)))
      .map((symbol) => ({ node, symbol, score: closeness(symbol) }));
    return [...own, ...symbols].sort((a, b) => b.score - a.score).slice(0, 1);
  });
  return hits.sort((a, b) => b.score - a.score || importerCount(b.node) - importerCount(a.node));
}
