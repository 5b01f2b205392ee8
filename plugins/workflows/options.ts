import * as v from "valibot";

export const schema = v.object({
  /** More signal words or phrases, by workflow. They win over the built-in ones. */
  signals: v.optional(v.record(v.string(), v.array(v.string())), {}),
  /** A URL, or a folder relative to the root, that holds a `manifest.json` of shared texts. */
  shared: v.optional(v.string()),
});

export type Options = v.InferOutput<typeof schema>;
