import { takersOf } from "./links.ts";
import { baseName, importerCount, isOutside, type Node, nodes, outside, stemOf } from "./model.ts";

export interface Hit {
  node: Node;
  /** Empty where the path alone matches. */
  symbol: string;
}

export interface Found {
  hits: Hit[];
  /** The part of the query that the hits match, if the whole of it matches nothing. */
  guess?: string;
}

const searched = [...nodes.values(), ...outside];
const ABSOLUTE = /(?:^|[\s("'`])(?:\w+:)?[/\\]/;

/** The query as typed is tried first, since a path may really hold brackets, a colon or a backslash. */
export function search(typed: string): Found {
  const query = typed.trim();
  const bare = unwrapped(query);
  const isPasted = (alias: string) => query.includes(alias) && unwrapped(alias) === bare;
  const imported = searched.filter(({ file }) => file?.aliases.some(isPasted));
  if (imported.length > 0) return { hits: imported.map((node) => ({ node, symbol: "" })) };
  const { whole, partial } = readingsOf(bare);
  for (const reading of new Set([query, ...whole, ...partial])) {
    const words = reading.toLowerCase().split(/\s+/).filter(Boolean);
    const hits = words.length > 0 ? hitsOf(words) : [];
    if (hits.length === 0) continue;
    // An absolute path starts with folders above the repo, which are no loss.
    const isSure = !partial.includes(reading) || (ABSOLUTE.test(query) && hits[0]?.node.path === reading);
    return { hits, guess: isSure || whole.includes(reading) ? undefined : reading };
  }
  return { hits: [] };
}

/** What surrounds a path or a name in pasted text. Each is removed in turn. */
const WRAPPINGS = {
  stackFrame: /^at (?:.*? \()?|(?<=:\d+)\)$/g,
  statement: /^.*\b(?:from|import|require)[\s(]*(?=["'`])|(?<=["'`])\);?$/g,
  quotes: /^["'`]+|["'`;,]+$/g,
  keyword: /^(?:(?:new|await) +)+/,
  tag: /^<\/?| *\/?>$/g,
  lineNumber: /(?::\d+(?:[-:]\d+)?|#L\d+(?:-L\d+)?):?$/,
  // Brackets that follow a slash are a folder's name, as in `app/(shop)/page.tsx`.
  callArguments: /(?<=[^\s/\\(])(?:<.*>)?\(.*$/,
  relativeStart: /^(?:(?:\.{1,2}|[@~])?[/\\])+/,
  lastSlash: /[/\\]+$/,
};

/** The path or the name in text that is pasted from code, a stack trace or a terminal. */
const unwrapped = (query: string): string =>
  Object.values(WRAPPINGS)
    .reduce((text, wrapping) => text.replace(wrapping, ""), query)
    .replaceAll("\\", "/");

/** What it may mean, the likeliest first. The `partial` readings leave some of it out. */
function readingsOf(bare: string): { whole: string[]; partial: string[] } {
  // An import may name `a.js` for `a.ts`.
  const spellings = (path: string) => [path, path.replace(/\.[cm]?jsx?$/, ".")];
  const ends = bare.split("/").map((_, at, parts) => parts.slice(at).join("/"));
  // `app.core.models` is a module, and in `Store.save` or `store::Store` one part may be exported.
  const parts = bare.includes("/") ? [] : bare.split(/\.|::/);
  return {
    whole: [...spellings(bare), parts.join("/")],
    partial: [...ends.slice(1).flatMap(spellings), ...parts.filter(isExported).reverse()],
  };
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
  const hits = searched.flatMap((node) => {
    const path = node.path.toLowerCase();
    const missing = words.filter((one) => !path.includes(one));
    const score = words.includes(path) && words.length === 1 ? 4 : closeness(baseName(path)) + 0.5;
    const own = missing.length === 0 ? [{ node, symbol: "", score }] : [];
    const symbols = (node.file?.names ?? [])
      .filter((name) => missing.every((one) => name.toLowerCase().includes(one)))
      .map((symbol) => ({ node, symbol, score: closeness(symbol) }));
    const best = [...own, ...symbols].sort((a, b) => b.score - a.score).slice(0, 1);
    // A file is often named after its symbol, and the file's own lists lack those who take that through a barrel.
    const namesake = symbols.find(
      ({ symbol }) => words.includes(symbol.toLowerCase()) && takersOf(node, symbol).some(({ barrel }) => barrel),
    );
    return namesake && best[0] === own[0] ? [{ ...namesake, score }, ...own] : best;
  });
  return hits.sort(
    (a, b) =>
      b.score - a.score ||
      Number(isOutside(a.node)) - Number(isOutside(b.node)) ||
      importerCount(b.node) - importerCount(a.node),
  );
}
