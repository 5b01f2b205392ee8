import { defineCommand, definePlugin } from "orchestration-kit";
import { keepWords } from "../../../engine/index.ts";
import { DEFAULT_BUDGET, formatAnswer } from "./format.ts";

const find = defineCommand({
  name: "find",
  description: "Find the files and symbols for a name, or for a task in plain words",
  topic: "questions",
  args: {
    words: { type: "list", positional: true, required: true, description: "a name, a path or a task" },
    budget: { type: "number", label: "TOKENS", default: DEFAULT_BUDGET, description: "the most to print" },
    leads: {
      mcp: false,
      type: "number",
      description: "only the best symbol of up to N files, and none that is doubtful",
    },
    functions: {
      mcp: false,
      type: "number",
      description: "the N functions likeliest to matter, best first across files",
    },
  },
  examples: ["orch find AuthClient.refresh", "orch find session expires after a password reset"],
  readOnly: true,
  searchesMaps: true,
  run: async (args, { project }) => (await import("./answer.ts")).answer(project, args),
  format: formatAnswer,
});

/** `orch find`, and the index of each file's words that it reads. */
export const search = definePlugin({
  name: "search",
  threads: true,
  provides: () => [find],
  apply(hooks) {
    hooks.extract.tap({ name: "search", stage: 100 }, keepWords);
  },
});
