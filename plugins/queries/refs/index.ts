import { defineCommand, definePlugin } from "orchestration-kit";
import { formatRefs } from "./format.ts";

const command = defineCommand({
  name: "refs",
  description: "List every use of a symbol, with its line and its text, through aliases, barrels and interfaces",
  topic: "questions",
  args: {
    targets: {
      type: "list",
      positional: true,
      required: true,
      label: "TARGET",
      description: "NAME, Parent.name, PATH:NAME, PATH:LINE or a route",
    },
    limit: { type: "number", default: 60, description: "lines per list, or 0 for all" },
  },
  examples: ["orch refs Scene.clear", "orch refs src/api.ts:refresh --limit 0"],
  readOnly: true,
  searchesMaps: "enough",
  run: async ({ targets }, context) => (await import("./answer.ts")).answer(targets, context),
  format: (data, { limit }) => formatRefs(data, Math.ceil(limit)),
});

/** `orch refs` */
export const refs = definePlugin({ name: "refs", provides: () => [command] });
