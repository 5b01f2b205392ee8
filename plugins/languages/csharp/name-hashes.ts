// The names that a file declares and mentions, kept as numbers. Every commit looks through those of all files, and
// making a string of each would take longer than the rest of linking.
import type { ExtractedFile } from "orchestration-kit";
import { bytesOfNumbers, keptNumbers } from "orchestration-kit/kits";
import { DECLARES, type Summary, words } from "./facts.ts";

const DECLARED = "csharp:declares";
const MENTIONED = "csharp:mentions";
const SEED = 0x811c9dc5;
const OTHER_SEED = 0x2f6b9a31;
const PRIME = 0x01000193;
const OTHER_PRIME = 0x5bd1e995;

type Holder = Pick<ExtractedFile, "keptBytes">;

/** What to keep for a file, by name. */
export function hashedSummary({ declares, mentions }: Summary): [name: string, bytes: Uint8Array][] {
  const entries = words(declares);
  const namespaces = entries.filter((entry) => entry[0] === DECLARES.namespace);
  const ends = namespaces.map((entry) => DECLARES.namespaceEnd + entry.slice(Math.max(1, entry.lastIndexOf(".") + 1)));
  return [
    [DECLARED, asBytes([...new Set([...entries, ...ends])].flatMap(longHash))],
    [MENTIONED, asBytes([...hashesOfWords(mentions)])],
  ];
}

/** Whether a file may mention any of these names. A false yes costs only a link. */
export function mentionsAny(names: Iterable<string>): (file: Holder) => boolean {
  const wanted = [...hashesOfWords([...names].join(" "))];
  return (file) => {
    const mentioned = numbersOf(file, MENTIONED);
    return wanted.some((hash) => mentioned.includes(hash));
  };
}

/** Finds the files that have an entry in `Summary.declares`, in their order. */
export function declarers<File extends Holder>(files: readonly File[]): (entry: string) => File[] {
  const lists = files.map((file) => numbersOf(file, DECLARED));
  const count = lists.reduce((sum, { length }) => sum + length / 2, 0);
  const mask = 2 ** (32 - Math.clz32(count)) - 1;
  // A hash table whose chains are indexes into flat lists. They count from 1, so that 0 ends a chain.
  const heads = new Int32Array(mask + 1);
  const column = () => new Int32Array(count + 1);
  const next = column();
  const owners = column();
  const lows = column();
  const highs = column();
  let last = 0;
  for (let owner = lists.length - 1; owner >= 0; owner--) {
    const list = lists[owner] as Int32Array;
    for (let at = 0; at < list.length; at += 2) {
      const low = list[at] as number;
      next[++last] = heads[low & mask] as number;
      heads[low & mask] = last;
      owners[last] = owner;
      lows[last] = low;
      highs[last] = list[at + 1] as number;
    }
  }
  return (entry) => {
    const [low, high] = longHash(entry);
    const found: File[] = [];
    for (let at = heads[low & mask] as number; at > 0; at = next[at] as number) {
      if (lows[at] === low && highs[at] === high) found.push(files[owners[at] as number] as File);
    }
    return found;
  };
}

/** 64 bits, so that equal hashes can be taken for equal names. */
function longHash(text: string): [number, number] {
  let low = SEED;
  let high = OTHER_SEED;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), PRIME);
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), OTHER_PRIME);
  }
  return [low, high];
}

const IS_SEPARATOR = Uint8Array.from({ length: 128 }, (_, code) => Number(/\W/.test(String.fromCharCode(code))));

function hashesOfWords(text: string): Set<number> {
  const hashes = new Set<number>();
  let hash = SEED;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0;
    if (code >= 128 || !IS_SEPARATOR[code]) hash = Math.imul(hash ^ code, PRIME);
    else if (hash !== SEED) {
      hashes.add(hash);
      hash = SEED;
    }
  }
  return hashes;
}

const asBytes = (numbers: number[]) => bytesOfNumbers(Int32Array.from(numbers));
const numbersOf = (file: Holder, name: string) => keptNumbers(file, name) ?? new Int32Array();
