// Symbols grouped by file, for reading: a path stands once, where the maps repeat it on every line for the sake of grep.
import type { CodeSymbol, Conventions, MappedFile } from "orchestration-kit";
import { quoted } from "../text/lines.ts";
import { lineRange } from "../text/symbols.ts";

/** A section is also what `--json` prints. This key is a symbol so that the patterns stay out of that. */
const TRIMS = Symbol("trims");

export interface Section {
  path: string;
  /** It starts a program or heads a package. */
  entry: boolean;
  /** The modules whose names it passes on. */
  reexports: string[];
  symbols: readonly CodeSymbol[];
  /** How many of its symbols were left out. */
  omitted: number;
  [TRIMS]?: Conventions["trims"];
}

/** Entry points in their own order, then the other files in theirs. */
export function toSections(files: readonly MappedFile[], entries: readonly string[]): Section[] {
  const places = new Map(entries.map((path, at) => [path, at]));
  const placeOf = ({ path }: Section) => places.get(path) ?? entries.length;
  return files
    .map(({ path, symbols, specifiers, conventions }) => ({
      path,
      entry: places.has(path),
      reexports: [...new Set(specifiers.filter(({ reexport }) => reexport).map(({ specifier }) => specifier))],
      symbols,
      omitted: 0,
      [TRIMS]: conventions.trims,
    }))
    .sort((a, b) => placeOf(a) - placeOf(b));
}

export function sectionText(section: Section): string {
  const { reexports, symbols } = section;
  const lines = [headingOf(section), ...(reexports.length > 0 ? [reexportsLine(reexports)] : [])];
  const owners = ownersOf(symbols);
  for (const symbol of symbols) if (!symbol.folded) lines.push(symbolLine(symbol, owners, section));
  return lines.join("\n");
}

export function headingOf({ path, entry, omitted }: Pick<Section, "path" | "entry" | "omitted">): string {
  return `${quoted(path)}${entry ? " (entry)" : ""}${omitted > 0 ? ` (+${omitted})` : ""}`;
}

export const reexportsLine = (specifiers: readonly string[]): string =>
  `re-exports ${specifiers.map(quoted).join(", ")}`;

export type Owners = ReadonlyMap<CodeSymbol, CodeSymbol>;

/** The declaration that each member stands in. A member that is attached from outside its type has none. */
export function ownersOf(symbols: readonly CodeSymbol[]): Owners {
  const owners = new Map<CodeSymbol, CodeSymbol>();
  const open: CodeSymbol[] = [];
  for (const symbol of symbols) {
    // A route stands among a class's members without being one, and must not end the class.
    if (symbol.kind === "route") continue;
    const depth = symbol.parent === undefined ? -1 : open.findLastIndex(({ name }) => name === symbol.parent);
    const owner = open[depth];
    if (owner) owners.set(symbol, owner);
    // A constructor that bears its type's name must not be taken for the type.
    if (symbol.name !== symbol.parent) open.splice(depth + 1, open.length, symbol);
  }
  return owners;
}

/** A member is indented under its owner, and gets only its first line: the next one's shows where it ends. */
export function symbolLine(symbol: CodeSymbol, owners: Owners, section: Section): string {
  const chain: string[] = [];
  for (let owner = owners.get(symbol); owner; owner = owners.get(owner)) chain.unshift(owner.name);
  let text = symbol.signature;
  if (chain.length > 0) text = text.replace(`${chain.join(".")}.${symbol.name}`, () => symbol.name);
  text = text.replaceAll(" = …", "=…");
  for (const [pattern, shorter] of section[TRIMS] ?? []) text = text.replace(pattern, shorter);
  // A namespace mostly repeats the path above it.
  if (symbol.detail && !symbol.detail.startsWith("namespace ")) text += `; ${symbol.detail}`;
  return chain.length > 0 ? `${symbol.line}${" ".repeat(chain.length + 1)}${text}` : `${lineRange(symbol)} ${text}`;
}
