// Turns counts into the strength of a signal.

/** Rises from 0 towards 1, and is halfway at `half`: a tenth mention says less than the second. */
export const saturated = (count: number, half: number): number => count / (count + half);

/** A word's inverse document frequency, as in BM25. */
export const rarity = (holders: number, files: number): number =>
  Math.log(1 + (files - holders + 0.5) / (holders + 0.5));
