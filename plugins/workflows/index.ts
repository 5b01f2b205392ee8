import path from "node:path";
import { defineCommand, definePlugin, type ToolResultEvent } from "orchestration-kit";
import { Journal, linesOfRead, noteHeld } from "../../engine/index.ts";
import { REMINDER } from "./checklists.ts";
import { type Options, schema } from "./options.ts";

const NAME = "workflows";

/** Gives the agent the protocol, and for each task a workflow and the code. It gives the first two back after a compaction. */
export const workflows = definePlugin({
  name: NAME,
  options: schema,
  provides: (options) => [rehydrate(options), workflow(options)],
  apply(hooks, options) {
    hooks.start.tapPromise(NAME, async (event) => (await import("./start.ts")).onStart(event, options));
    // By itself, so that the guard can note the task between this and the work that may run out of time.
    hooks.prompt.tapPromise("route", async (event) => (await import("./prompt.ts")).noteSignals(event, options));
    hooks.prompt.tapPromise(NAME, async (event) => (await import("./prompt.ts")).onPrompt(event, options));
    hooks.toolCall.tapPromise(NAME, async (event) => {
      if (event.delegation) await (await import("./prompt.ts")).onDelegation(event, options);
    });
    hooks.toolResult.tap(NAME, noteRead);
    // Agents are reported to favour a compaction's summary over the text that follows it, so this comes once more.
    hooks.toolCall.tap(NAME, (event) => {
      if (event.subagent) return;
      const journal = new Journal(event);
      const isDue = journal.last("compacted") && journal.all("reminded", "compacted").length === 0;
      if (isDue && journal.add({ type: "reminded" })) event.say(REMINDER);
    });
  },
});

/** So that a later prompt does not bring these lines again. */
function noteRead(event: ToolResultEvent): void {
  const { call, project, cwd } = event;
  if (call.kind !== "read") return;
  const file = path.relative(project.root, path.resolve(cwd, call.path)).split(path.sep).join("/");
  noteHeld(new Journal(event), [linesOfRead(file, call.lines)]);
}

const rehydrate = (options: Options) =>
  defineCommand({
    name: "rehydrate",
    description: "Print the protocol, the active workflow and the task's keywords",
    topic: "sessions",
    readOnly: true,
    async run(_, { project }) {
      const { restoredText } = await import("./start.ts");
      return { text: await restoredText(project, Journal.newest(project) ?? "none", options) };
    },
    format: ({ text }) => text,
  });

const workflow = (options: Options) =>
  defineCommand({
    name: "workflow",
    description: "Say which workflow a prompt gets, and which of its words are signals",
    topic: "sessions",
    args: { words: { type: "list", positional: true, required: true, description: "a prompt" } },
    examples: ["orch workflow the export is slow"],
    mcp: false,
    run: async ({ words }, { project }) => (await import("./route.ts")).routeIn(project, words.join(" "), options),
    format: ({ workflow, signals }) => workflow + (signals.length > 0 ? ` (${signals.join(", ")})` : ""),
  });
