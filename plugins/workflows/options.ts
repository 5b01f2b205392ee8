import * as v from "valibot";

export const schema = v.object({
  /** More signal words or phrases, by workflow. They win over the built-in ones. */
  signals: v.optional(v.record(v.string(), v.array(v.string())), {}),
  /** The most tokens of code that a prompt brings, within what the client takes from a hook. `false` brings none. */
  context: v.optional(
    v.union([v.boolean(), v.pipe(v.number(), v.minValue(0))], "Expected a number of tokens, or false"),
    true,
  ),
  /** A URL, or a folder relative to the root, that holds a `manifest.json` of shared texts. */
  shared: v.optional(v.string()),
});

export type Options = v.InferOutput<typeof schema>;

const DEFAULT_BUDGET = 2000;

export const budgetOf = ({ context }: Options): number => (context === true ? DEFAULT_BUDGET : Number(context));
