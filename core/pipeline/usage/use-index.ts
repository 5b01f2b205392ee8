// A file's uses, grouped so that a question about one name or one function decodes only its own part of the cache.
import type { FileUsage, Usage, Use } from "../../api/usage.ts";
import { groupBy } from "../../collections.ts";

const LINES_PER_PAGE = 100;

/** A group's uses are under `value`, which the cache decodes only when it is read. */
interface Group<Key> {
  key: Key;
  value: Use[];
}

export interface IndexedUsage extends Omit<Usage, "uses"> {
  byName: Group<string>[];
  byPage: Group<number>[];
}

const pageOf = (line: number): number => Math.floor(line / LINES_PER_PAGE);

export function indexed({ uses, ...rest }: Usage): IndexedUsage {
  return { ...rest, byName: grouped(uses, ({ name }) => name), byPage: grouped(uses, ({ line }) => pageOf(line)) };
}

function grouped<Key>(uses: Use[], keyOf: (use: Use) => Key): Group<Key>[] {
  return [...groupBy(uses, keyOf)].map(([key, value]) => ({ key, value }));
}

export const toFileUsage = (usage: IndexedUsage, library: FileUsage["library"]): FileUsage => ({
  usage,
  library,
  usesOf: (name) => usage.byName.find(({ key }) => key === name)?.value ?? [],
  usesIn: (first, last) =>
    usage.byPage
      .filter(({ key }) => key >= pageOf(first) && key <= pageOf(last))
      .flatMap(({ value }) => value.filter(({ line }) => line >= first && line <= last)),
});
