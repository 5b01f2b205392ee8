import { defineCommand, definePlugin } from "orchestration-kit";

const command = defineCommand({
  name: "graph",
  description: "Draw the imports within a folder, or around a file, as Mermaid, DOT or a page to explore",
  topic: "questions",
  args: {
    paths: { type: "list", positional: true, label: "PATH", description: "files or folders (default: the whole repo)" },
    format: { type: "string", choices: ["mermaid", "dot"], default: "mermaid", description: "the diagram's language" },
    html: { type: "boolean", description: "one offline page, in place of a diagram" },
    limit: { type: "number", default: 30, description: "the most nodes in a diagram, or 0 for every file" },
  },
  examples: [
    "orch graph src/auth",
    "orch graph --format dot | dot -Tsvg > imports.svg",
    "orch graph --html > graph.html",
  ],
  readOnly: true,
  searchesMaps: true,
  run: async (args, context) => (await import("./graph.ts")).graphOf(args, context),
  format: ({ text }) => text,
  isPiped: () => true,
});

/** `orch graph` */
export const graph = definePlugin({ name: "graph", provides: () => [command] });
