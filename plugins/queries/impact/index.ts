import { defineCommand, definePlugin, printable } from "orchestration-kit";
import { formatImpact } from "../../../engine/index.ts";
import { caveatsOf, testsToRun } from "./tests.ts";

const command = defineCommand({
  name: "impact",
  description: "Show what depends on a file, a symbol or a change, and the tests among them",
  topic: "questions",
  args: {
    targets: {
      type: "list",
      positional: true,
      label: "FILE|SYMBOL",
      description: "a file, a folder, a name, Parent.name, PATH:NAME, PATH:LINE or a route",
    },
    staged: { type: "boolean", description: "the staged change, in place of targets" },
    since: { type: "string", label: "REV", description: "all that changed since HEAD left this revision" },
    tests: { type: "boolean", description: "only the few test files to run, one to a line, likeliest first" },
    limit: { type: "number", default: 10, description: "lines per list, or 0 for all" },
  },
  examples: ["orch impact src/api.ts", "orch impact AuthClient.refresh", "orch impact --since main --tests"],
  readOnly: true,
  searchesMaps: "enough",
  run: async (args, context) => (await import("./answer.ts")).answer(args, context),
  format: (data, { limit, tests }) =>
    tests ? printable(testsToRun(data, limit).join("\n")) : formatImpact(data, Math.ceil(limit)),
  isPiped: ({ tests }) => tests,
  notices: (data, { limit }) => caveatsOf(data, limit),
});

/** `orch impact` */
export const impact = definePlugin({ name: "impact", provides: () => [command] });
