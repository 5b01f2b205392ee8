import { defineCommand, definePlugin } from "orchestration-kit";
import { formatOutline } from "../../../engine/index.ts";

const command = defineCommand({
  name: "outline",
  description: "Show the signatures in files or folders, with their lines, entry points first",
  topic: "questions",
  args: {
    paths: { type: "list", positional: true, label: "PATH", description: "files or folders (default: the whole repo)" },
    budget: { type: "number", label: "TOKENS", description: "keep the most depended-on symbols that fit in this" },
  },
  examples: ["orch outline src/api.ts", "orch outline --budget 2000"],
  readOnly: true,
  searchesMaps: true,
  run: async ({ paths, budget }, context) => (await import("./answer.ts")).answer(paths, budget, context),
  format: formatOutline,
});

/** `orch outline` */
export const outline = definePlugin({ name: "outline", provides: () => [command] });
