import { defineCommand, definePlugin } from "orchestration-kit";
import { formatContext } from "../../../engine/index.ts";

const command = defineCommand({
  name: "context",
  description: "Print the code that a task is about, with its callers and what it calls. Start here",
  topic: "questions",
  args: {
    words: {
      type: "list",
      positional: true,
      required: true,
      description: "a task or a question in plain words, symbols, or a route",
    },
    budget: { type: "number", label: "TOKENS", default: 3000, description: "the most to print" },
    sure: {
      mcp: false,
      type: "boolean",
      description: "print little where the evidence is weak, and nothing for words that are not about the code",
    },
    have: { mcp: false, type: "list", label: "PATH:FIRST-LAST", description: "lines not to print again" },
    withhold: { mcp: false, type: "list", label: "PATH", description: "files of which nothing may be printed" },
  },
  examples: [
    "orch context Cart.total",
    "orch context users are signed out too early",
    "orch context how does checkout get to Ledger.append",
  ],
  readOnly: true,
  searchesMaps: "enough",
  run: async (args, context) => (await import("./answer.ts")).answer(args, context),
  format: formatContext,
});

/** `orch context` */
export const context = definePlugin({ name: "context", provides: () => [command] });
