import { defineCommand, definePlugin } from "orchestration-kit";
import { formatTrace } from "../../../engine/index.ts";

const command = defineCommand({
  name: "trace",
  description: "Show what a function or a route calls, a few levels deep, or the shortest chain of calls to another",
  topic: "questions",
  args: {
    from: {
      type: "string",
      positional: true,
      required: true,
      description: "NAME, Parent.name, PATH:NAME, PATH:LINE or a route",
    },
    to: { type: "string", label: "TARGET", description: "show only the shortest chain to this" },
    depth: { type: "number", default: 4, description: "levels of calls" },
    limit: { type: "number", default: 30, description: "about how many calls to show, or 0 for all" },
  },
  examples: ["orch trace 'POST /orders/42/ship'", "orch trace checkout --to Ledger.append"],
  readOnly: true,
  searchesMaps: "enough",
  run: async (args, context) => (await import("./answer.ts")).answer(args, context),
  format: formatTrace,
});

/** `orch trace` */
export const trace = definePlugin({ name: "trace", provides: () => [command] });
