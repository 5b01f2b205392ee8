import { defineCommand, definePlugin } from "orchestration-kit";
import { formatImpact } from "./format.ts";

const command = defineCommand({
  name: "impact",
  description: "Show what depends on a file, a symbol or a change, and the tests among them",
  args: {
    targets: {
      type: "list",
      positional: true,
      label: "FILE|SYMBOL",
      description: "a file, a folder, a name, Class.member or PATH:NAME",
    },
    staged: { type: "boolean", description: "the staged change, in place of targets" },
    since: { type: "string", label: "REV", description: "all that changed since HEAD left this revision" },
    limit: { type: "number", default: 10, description: "lines per list, or 0 for all" },
  },
  examples: ["orch impact src/api.ts", "orch impact AuthClient.refresh", "orch impact --since main"],
  readOnly: true,
  searchesMaps: true,
  run: async (args, context) => (await import("./impact.ts")).impactOf(args, context),
  format: (data, { limit }) => formatImpact(data, Math.ceil(limit)),
});

/** `orch impact` */
export const impact = definePlugin({ name: "impact", provides: () => [command] });
