import type { CodeMap, CommandContext, UseKind } from "orchestration-kit";
import {
  clipped,
  enclosingSymbol,
  expectTarget,
  type Located,
  passedOver,
  qualifiedName,
  type Reference,
  References,
  unsearchedFor,
} from "orchestration-kit/kits";

/** A longer line is data, or minified. */
const MAX_TEXT = 400;

export interface Place {
  path: string;
  line: number;
  name: string;
  parent?: string;
}

export interface Row {
  path: string;
  line: number;
  /** The symbol that the use stands in, or "" outside any. */
  in: string;
  kind: UseKind;
  certain: boolean;
  test: boolean;
  text: string;
}

export interface Refs {
  declarations: Place[];
  references: Row[];
  /** The members that it overrides or implements, and those that override or implement it. */
  related: Place[];
  /** For a type that has any: the types that extend or implement it, however indirectly. */
  subtypes?: Place[];
  /** Where there are any: members of the same name, whose uses are not listed. */
  namesakes?: Place[];
  /** Source files that no plugin read, and that have the name in their text. */
  unsearched: string[];
}

export async function refsOf(words: string[], context: CommandContext): Promise<Refs> {
  const map = await context.project.map();
  const references = References.of(map);
  const targets: Located[] = [];
  const namesakes: Located[] = [];
  for (const word of words) {
    const found = await expectTarget(word, map, context);
    targets.push(...found);
    namesakes.push(...passedOver(word, found, map));
  }

  // Overloads are one subject.
  const subjects = distinct(targets, ({ file, symbol }) => `${file.path}\0${qualifiedName(symbol)}`);
  const uses = await references.to(...subjects);
  const related = [...(await references.above(...subjects)), ...(await references.below(...subjects))];
  const subtypes: Located[] = [];
  for (const subject of subjects) subtypes.push(...(await references.subtypes(subject)));
  const places = distinct([...targets, ...related].map(placeOf), ({ path, line, name }) => `${path}:${line}:${name}`);
  const declared = distinct(targets.map(placeOf), ({ path, line, name }) => `${path}:${line}:${name}`);
  return {
    declarations: declared,
    references: rowsOf(map, uses),
    related: places.slice(declared.length),
    ...(subtypes.length > 0 && { subtypes: distinct(subtypes.map(placeOf), ({ path, line }) => `${path}:${line}`) }),
    ...(namesakes.length > 0 && { namesakes: namesakes.map(placeOf) }),
    unsearched: unsearchedFor(
      map,
      targets.map(({ symbol }) => symbol.name),
    ),
  };
}

function distinct<Item>(items: Item[], keyOf: (item: Item) => string): Item[] {
  const firsts = new Map<string, Item>();
  for (const item of items) if (!firsts.has(keyOf(item))) firsts.set(keyOf(item), item);
  return [...firsts.values()];
}

const placeOf = ({ file, symbol: { line, name, parent } }: Located): Place => ({ path: file.path, line, name, parent });

function rowsOf(map: CodeMap, uses: Reference[]): Row[] {
  return uses.map(({ file, line, kind, certain }) => {
    const { path, test } = file;
    const around = enclosingSymbol(file, line);
    const text = clipped(map.show(path).lines[line - 1]?.trim() ?? "", MAX_TEXT);
    return { path, line, in: around ? qualifiedName(around) : "", kind, certain, test, text };
  });
}
