// The second pass, over a short list of files: where the query's words stand in each, and how close together.

import type { MappedFile } from "orchestration-kit";
import { BODY, documentOf, FILE_NAME, NAMES } from "../words/document.ts";
import { FLAG_BITS, JOINED, MAX_BREAKS } from "../words/scan.ts";
import { matchOf, type Query, runKey, TABLE_MASK } from "./query.ts";

/** In words. */
const PAIR_REACH = 3;
const PASSAGE_LENGTH = 30;
/** A quote has so many words, an identifier counting as one, and so many of them are no filler. */
const QUOTE_WORDS = 4;
const QUOTE_TERMS = 3;

export interface Mention {
  term: number;
  /** In words. */
  place: number;
  line: number;
}

/** Words that follow each other in a file just as they do in the query, as those of an error message would. */
export interface Quote {
  line: number;
  /** Where it starts among the query's words. */
  from: number;
}

export interface Reading {
  /** The query's words in the body, in order. */
  mentions: Mention[];
  /** Where the query's identifiers stand whole. */
  uses: Mention[];
  quotes: Quote[];
  /** How often two words stand close, by a number for the pair. */
  pairs: Map<number, number>;
  /** The most weight that one passage holds, in how many terms, and the line on which that passage ends. */
  passage: { weight: number; terms: number; line: number };
  /** How well the words spell the best of the file's symbols. */
  bestName: number;
}

export function read(file: MappedFile, query: Query, weights: readonly number[]): Reading {
  const words = documentOf(file);
  const mentions = mentionsIn(words, words[NAMES] as number, words[BODY] as number, query);
  return {
    mentions,
    uses: usesAmong(mentions, words, query),
    quotes: quotesAmong(mentions, words, query),
    pairs: pairsAmong(mentions, query.terms.length),
    passage: bestPassage(mentions, weights),
    bestName: bestName(words, words[FILE_NAME] as number, words[NAMES] as number, query, weights),
  };
}

function mentionsIn(words: Int32Array, from: number, to: number, { hashes, matches }: Query): Mention[] {
  const mentions: Mention[] = [];
  let line = 1;
  for (let place = from; place < to; place++) {
    const word = words[place] as number;
    line += (word >> 1) & MAX_BREAKS;
    if (hashes[(word >>> FLAG_BITS) & TABLE_MASK] === 0) continue;
    const match = matchOf(hashes, matches, word >>> FLAG_BITS);
    if (match >= 0) mentions.push({ term: match >> 1, place, line });
  }
  return mentions;
}

function usesAmong(mentions: readonly Mention[], words: Int32Array, { identifiers }: Query): Mention[] {
  const isJoined = (place: number) => place < (words[BODY] as number) && ((words[place] as number) & JOINED) !== 0;
  const hashAt = (place: number) => (words[place] as number) >>> FLAG_BITS;
  const uses: Mention[] = [];
  for (const { term, words: parts } of identifiers) {
    for (let at = 0; at < mentions.length; at++) {
      const { place, line } = mentions[at] as Mention;
      if ((words[place] as number) >>> FLAG_BITS !== parts[0] || isJoined(place + parts.length)) continue;
      if (parts.every((hash, part) => hashAt(place + part) === hash && isJoined(place + part) === part > 0)) {
        uses.push({ term, place, line });
      }
    }
  }
  return uses.sort((a, b) => a.place - b.place);
}

function quotesAmong(mentions: readonly Mention[], words: Int32Array, query: Query): Quote[] {
  const hashAt = (place: number) => (place < (words[BODY] as number) ? (words[place] as number) >>> FLAG_BITS : -1);
  const quotes: Quote[] = [];
  if (query.sequence.length < QUOTE_WORDS) return quotes;
  let end = 0;
  for (let at = 0; at + QUOTE_TERMS <= mentions.length; at++) {
    const { place, line } = mentions[at] as Mention;
    // Most mentions stand alone, and this spares them the look-up.
    if (place < end || (mentions[at + 1] as Mention).place - place > PAIR_REACH) continue;
    const from = query.starts.get(runKey(hashAt(place), hashAt(place + 1), hashAt(place + 2)));
    if (from === undefined) continue;
    let length = 0;
    let terms = 0;
    for (end = place; hashAt(end) === query.sequence[from + end - place]; end++) {
      if ((words[end] as number) & JOINED) continue;
      length++;
      if (matchOf(query.hashes, query.matches, hashAt(end)) >= 0) terms++;
    }
    if (length >= QUOTE_WORDS && terms >= QUOTE_TERMS) quotes.push({ line, from });
  }
  return quotes;
}

function pairsAmong(mentions: readonly Mention[], terms: number): Map<number, number> {
  const pairs = new Map<number, number>();
  for (let at = 1; at < mentions.length; at++) {
    const first = mentions[at - 1] as Mention;
    const second = mentions[at] as Mention;
    if (first.term === second.term || second.place - first.place > PAIR_REACH) continue;
    const pair = Math.min(first.term, second.term) * terms + Math.max(first.term, second.term);
    pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
  }
  return pairs;
}

export function bestPassage(mentions: readonly Mention[], weights: readonly number[]): Reading["passage"] {
  const best = { weight: 0, terms: 0, line: 1 };
  const held = new Int32Array(weights.length);
  let weight = 0;
  let terms = 0;
  for (let from = 0, to = 0; to < mentions.length; to++) {
    const { term, place, line } = mentions[to] as Mention;
    if ((held[term] as number)++ === 0) {
      weight += weights[term] as number;
      terms++;
    }
    while (place - (mentions[from] as Mention).place >= PASSAGE_LENGTH) {
      const left = (mentions[from++] as Mention).term;
      if (--(held[left] as number) > 0) continue;
      weight -= weights[left] as number;
      terms--;
    }
    if (weight > best.weight + 1e-9) Object.assign(best, { weight, terms, line });
  }
  return best;
}

/** For the best of the names between `from` and `to`: the weight of its matching words, times their share of it. */
export function bestName(
  words: Int32Array,
  from: number,
  to: number,
  query: Query,
  weights: readonly number[],
): number {
  let best = 0;
  for (let at = from; at < to; ) {
    const start = at;
    let weight = 0;
    let matching = 0;
    do {
      const term = matchOf(query.hashes, query.matches, (words[at] as number) >>> FLAG_BITS) >> 1;
      if (term < 0 || query.terms[term]?.kind !== "word") continue;
      weight += weights[term] as number;
      matching++;
    } while (++at < to && (words[at] as number) & JOINED);
    best = Math.max(best, (weight * matching) / (at - start));
  }
  return best;
}
