import * as v from "valibot";

const atLeast = (minimum: number, fallback: number) => v.optional(v.pipe(v.number(), v.minValue(minimum)), fallback);
const strings = v.array(v.pipe(v.string(), v.nonEmpty()));

export const schema = v.object({
  /** `warn` tells the agent and lets the call through. */
  mode: v.optional(v.picklist(["enforce", "warn", "off"]), "enforce"),
  /** Distinct non-trivial searches of a map that open the gate. */
  minPatterns: atLeast(0, 2),
  /** Searches matching a prompt keyword that open it. `Infinity` switches this route off. */
  minKeywordMatches: atLeast(0, 1),
  /** Literal characters that make a pattern non-trivial. */
  minPatternLength: atLeast(1, 3),
  /** Count only searches that match something in the maps. */
  requireHit: v.optional(v.boolean(), false),
  /** Replaces the English stop words and the preset's. */
  stopWords: v.optional(strings),
  extraStopWords: v.optional(strings, []),
  /** Globs that are never gated. */
  allow: v.optional(strings, []),
  /** Let through the files that the prompt hook showed or suggested. By default it does, unless `strict` is set. */
  allowHits: v.optional(v.boolean()),
  /** Only a keyword makes a search relevant, and nothing is let through for having been shown, read or unmappable. */
  strict: v.optional(v.boolean(), false),
  /** After this many refusals in one task the gate opens, so that no agent is stuck for good. */
  maxDenials: atLeast(0, 12),
});

export type Options = v.InferOutput<typeof schema>;

export const allowsHits = ({ allowHits, strict }: Options): boolean => allowHits ?? !strict;
