import { defineCommand, definePlugin, printable } from "orchestration-kit";
import * as v from "valibot";
import { hasStore } from "../store/place.ts";
import { walkPlugin } from "../walks/define.ts";
import { reviewedBy } from "./deliver.ts";

const NAME = "walker";

const schema = v.object({
  /** What `deliver` runs to verify. Detected by default. */
  testCommand: v.optional(v.pipe(v.string(), v.nonEmpty())),
  /** The subagent that does the review of `deliver`. By default, any. */
  reviewer: v.optional(v.pipe(v.string(), v.nonEmpty())),
});

/** Takes an agent through a task one checked step at a time, across sessions. */
export const walker = definePlugin({
  name: NAME,
  options: schema,
  provides: (options) => [
    walkPlugin({ ...reviewedBy(options.reviewer), testCommand: options.testCommand }),
    start(options.testCommand),
    show,
    done(options.testCommand),
    retry,
    graph,
    addNote,
    showNotes,
  ],
  apply(hooks) {
    hooks.start.tapPromise(NAME, async (event) => {
      if (hasStore(event.project)) (await import("./events.ts")).onStart(event);
    });
    hooks.statusLine.tapPromise(NAME, async (event) => {
      if (hasStore(event.project)) (await import("./events.ts")).onStatusLine(event);
    });
  },
});

const steps = () => import("./commands.ts");
const format = <Data extends { text: string }>({ text }: Data) => printable(text);

const start = (testCommand: string | undefined) =>
  defineCommand({
    name: "step start",
    description: "Begin a walk, which leads through a task one step at a time",
    topic: "sessions",
    summary: "Go through a task one checked step at a time",
    args: {
      walk: { type: "string", positional: true, required: true, description: "deliver, or one from the config" },
      task: { type: "string", required: true, label: "TEXT", description: "what to do, or a task that has notes" },
      replace: { type: "boolean", description: "abandon the walk that is under way" },
    },
    examples: ['orch step start deliver --task "Lock an account after five failed logins"'],
    run: async (args, { project }) => (await steps()).start(project, args, testCommand),
    format,
  });

const show = defineCommand({
  name: "step show",
  description: "Print the open step of the walk",
  readOnly: true,
  run: async (_, { project }) => (await steps()).show(project),
  format,
});

const done = (testCommand: string | undefined) =>
  defineCommand({
    name: "step done",
    description: "Run the open step's command, and move on if it passes",
    args: {
      outcome: { type: "string", label: "NAME", description: "pass by default; the step lists any others" },
      note: { type: "string", label: "TEXT", description: "what later steps and sessions should know" },
    },
    run: async (args, { project }) => (await steps()).done(project, args, testCommand),
    format,
    failed: ({ passed, state }) => !passed || state === "stuck",
  });

const retry = defineCommand({
  name: "step retry",
  description: "Give a stuck walk its retries back, once the cause has been dealt with",
  run: async (_, { project }) => (await steps()).retry(project),
  format,
});

const graph = defineCommand({
  name: "step graph",
  description: "Print a walk as a Mermaid flowchart",
  args: { walk: { type: "string", positional: true, description: "by default the open one, or else deliver" } },
  readOnly: true,
  run: async ({ walk }, { project }) => (await steps()).graph(project, walk),
  format: ({ mermaid }) => mermaid,
});

const addNote = defineCommand({
  name: "notes add",
  description: "Record business context or research under a task's name, for the session that will deliver it",
  topic: "sessions",
  summary: "Keep what was learnt about a task for the session that delivers it",
  args: {
    task: { type: "string", positional: true, required: true, description: "a short name" },
    text: { type: "string", positional: true, description: "standard input by default" },
    kind: { type: "string", choices: ["context", "research", "decision"], default: "context", description: "its kind" },
  },
  examples: ['orch notes add lockout "Support needs to unlock accounts by hand"'],
  run: async (args, context) => (await import("../walks/notes.ts")).add(args, context),
  format: ({ task }) => `Noted. To deliver it: orch step start deliver --task ${JSON.stringify(task)}`,
});

const showNotes = defineCommand({
  name: "notes show",
  description: "Print a task's notes, or list the tasks that have some",
  args: { task: { type: "string", positional: true, description: "its name" } },
  readOnly: true,
  run: async ({ task }, { project }) => (await import("../walks/notes.ts")).show(project, task),
  format,
});
