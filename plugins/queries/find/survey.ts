// The first pass: counts the query's terms in every file, as BM25 does, with a weight for each section.
import type { MappedFile } from "orchestration-kit";
import { BODY, documentOf, FILE_NAME, FLAG_BITS, FOLDER, NAMES, SECTIONS } from "orchestration-kit/kits";
import { matchOf, type Query, TABLE_MASK, type Term } from "./query.ts";
import { rarity, saturated, WEIGHTS } from "./weights.ts";

export interface Candidate {
  file: MappedFile;
  /** Its length over the mean. */
  size: number;
  evidence: number;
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

  // Rarity is known only at the end, so each file's gains are kept until then.
  const matched: { candidate: Candidate; gains: number[] }[] = [];
  files.forEach((file, at) => {
    const document = documents[at] as Int32Array;
    if (!count(document, query, counts, found)) return;
    const candidate = { file, size: document.length / mean, evidence: 0 };
    const gains: number[] = [];
    for (let term = found.indexOf(1); term >= 0; term = found.indexOf(1, term + 1)) {
      const { kind } = terms[term] as Term;
      gains.push(term, gainOf(kind, counts, term * SECTIONS, candidate.size));
      holders[term] = (holders[term] as number) + 1;
      if (kind !== "word") owners[term]?.push(file);
    }
    matched.push({ candidate, gains });
    counts.fill(0);
    found.fill(0);
  });

  const weights = terms.map(({ emphasis }, term) => emphasis * rarity(holders[term] || 1, files.length));
  const candidates = matched.map(({ candidate, gains }) => {
    for (let at = 0; at < gains.length; at += 2) {
      candidate.evidence += (weights[gains[at] as number] as number) * (gains[at + 1] as number);
    }
    return candidate;
  });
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
      counts[place] = (counts[place] as number) + (match & 1 ? WEIGHTS.otherForm : 1);
      found[match >> 1] = 1;
      hasMatch = true;
    }
  }
  return hasMatch;
}

function gainOf(kind: Term["kind"], counts: Float32Array, start: number, size: number): number {
  const inFileName = Math.min(1, counts[start + FILE_NAME] as number);
  const inNames = counts[start + NAMES] as number;
  if (kind !== "word") {
    return WEIGHTS.isFileName * inFileName + (kind === "identifier" && inNames > 0 ? WEIGHTS.declared : 0);
  }
  return (
    WEIGHTS.folder * Math.min(1, counts[start + FOLDER] as number) +
    WEIGHTS.fileName * inFileName +
    WEIGHTS.names * saturated(inNames, 0.5 + 0.5 * size) +
    WEIGHTS.body * saturated(counts[start + BODY] as number, 2 + 2 * size)
  );
}
