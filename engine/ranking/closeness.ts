import { tally } from "../../core/collections.ts";
import { rarity, saturated } from "./counting.ts";
import type { Query } from "./query.ts";
import type { Reading } from "./reading.ts";
import type { Signals } from "./signals.ts";

/** The signals that the second pass adds. A pair or an identifier counts for more, the fewer of the listed files have it. */
export function closenessAmong(readings: readonly Reading[], { terms }: Query, files: number) {
  const pairHolders = tally(readings.flatMap(({ pairs }) => [...pairs.keys()]));
  const users = tally(readings.flatMap(({ uses }) => [...new Set(uses.map(({ term }) => term))]));
  const words = terms.filter(({ kind }) => kind === "word").length || 1;
  const emphasisOf = (term: number) => terms[term]?.emphasis ?? 0;

  return (reading: Reading, size: number): Signals<"evidence"> => {
    let pairs = 0;
    for (const [pair, count] of reading.pairs) {
      const scarcity = Math.log(1 + readings.length / (pairHolders.get(pair) ?? 1));
      pairs += emphasisOf(pair % terms.length) * scarcity * saturated(count, 0.7 + 0.3 * size);
    }
    let used = 0;
    for (const [term, count] of tally(reading.uses.map(({ term }) => term))) {
      used += emphasisOf(term) * rarity(users.get(term) ?? 1, files) * saturated(count, 1);
    }
    return { pairs: pairs / Math.sqrt(words), used, passage: reading.passage.weight, bestName: reading.bestName };
  };
}
