// The first pass: counts the query's terms in every file, as BM25 does, with a weight for each section.

import type { MappedFile } from "orchestration-kit";
import { BODY, documentOf, FILE_NAME, FOLDER, NAMES, SECTIONS } from "../words/document.ts";
import { FLAG_BITS } from "../words/scan.ts";
import { rarity, saturated } from "./counting.ts";
import { matchOf, type Query, TABLE_MASK, type Term } from "./query.ts";
import { SHARES, type Signals } from "./signals.ts";

export interface Candidate {
  file: MappedFile;
  /** Its length over the mean. */
  size: number;
  /** What its words say for it, before any is looked at in its place. */
  words: Signals<"evidence">;
}

export interface Survey {
  /** The files that hold any term. */
  candidates: Candidate[];
  /** By term: how many files hold it. */
  holders: Int32Array;
  /** By term: its rarity and its emphasis together. */
  weights: number[];
  /** By term, for whole names: the files that declare it, or are called so. */
  owners: MappedFile[][];
}

export function survey(files: readonly MappedFile[], query: Query): Survey {
  const { terms } = query;
  const documents = files.map(documentOf);
  const mean = documents.reduce((sum, { length }) => sum + length, 0) / files.length;
  const holders = new Int32Array(terms.length);
  const owners = terms.map((): MappedFile[] => []);
  const counts = new Float32Array(terms.length * SECTIONS);
  const found = new Uint8Array(terms.length);

  // Rarity is known only at the end, so what each term does in each file is kept until then.
  const matched: { file: MappedFile; size: number; matches: TermMatch[] }[] = [];
  files.forEach((file, at) => {
    const document = documents[at] as Int32Array;
    if (!count(document, query, counts, found)) return;
    const size = document.length / mean;
    const matches: TermMatch[] = [];
    for (let term = found.indexOf(1); term >= 0; term = found.indexOf(1, term + 1)) {
      const { kind } = terms[term] as Term;
      matches.push(termMatch(term, kind, counts, size));
      holders[term] = (holders[term] as number) + 1;
      if (kind !== "word") owners[term]?.push(file);
    }
    matched.push({ file, size, matches });
    counts.fill(0);
    found.fill(0);
  });

  const weights = terms.map(({ emphasis }, term) => emphasis * rarity(holders[term] || 1, files.length));
  const candidates = matched.map(({ file, size, matches }) => ({ file, size, words: summed(matches, weights) }));
  return { candidates, holders, weights, owners };
}

/** The one loop that sees every word of the repo. Returns whether any matched. */
function count(words: Int32Array, { hashes, matches }: Query, counts: Float32Array, found: Uint8Array): boolean {
  let hasMatch = false;
  let at = SECTIONS;
  for (let section = 0; section < SECTIONS; section++) {
    for (const end = words[section] as number; at < end; at++) {
      const hash = (words[at] as number) >>> FLAG_BITS;
      if (hashes[hash & TABLE_MASK] === 0) continue;
      const match = matchOf(hashes, matches, hash);
      if (match < 0) continue;
      const place = (match >> 1) * SECTIONS + section;
      counts[place] = (counts[place] as number) + (match & 1 ? SHARES.relatedWord : 1);
      found[match >> 1] = 1;
      hasMatch = true;
    }
  }
  return hasMatch;
}

type FirstSignals = Record<"folder" | "fileName" | "names" | "body" | "isFileName" | "declared", number>;

interface TermMatch extends FirstSignals {
  term: number;
}

function termMatch(term: number, kind: Term["kind"], counts: Float32Array, size: number): TermMatch {
  const countIn = (section: number) => counts[term * SECTIONS + section] as number;
  const isWord = Number(kind === "word");
  return {
    term,
    folder: isWord * Math.min(1, countIn(FOLDER)),
    fileName: isWord * Math.min(1, countIn(FILE_NAME)),
    names: isWord * saturated(countIn(NAMES), 0.5 + 0.5 * size),
    body: isWord * saturated(countIn(BODY), 2 + 2 * size),
    isFileName: (1 - isWord) * Math.min(1, countIn(FILE_NAME)),
    declared: Number(kind === "identifier" && countIn(NAMES) > 0),
  };
}

/** Spelled out, since it runs for most files of the repo before the compiler has warmed to it. */
function summed(matches: readonly TermMatch[], weights: readonly number[]): FirstSignals {
  const sum = { folder: 0, fileName: 0, names: 0, body: 0, isFileName: 0, declared: 0 };
  for (const match of matches) {
    const weight = weights[match.term] as number;
    sum.folder += weight * match.folder;
    sum.fileName += weight * match.fileName;
    sum.names += weight * match.names;
    sum.body += weight * match.body;
    sum.isFileName += weight * match.isFileName;
    sum.declared += weight * match.declared;
  }
  return sum;
}
