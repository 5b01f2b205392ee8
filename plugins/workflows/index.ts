import { defineCommand, definePlugin } from "orchestration-kit";
import { Journal } from "../kits/agent/journal.ts";
import { REMINDER } from "./checklists.ts";
import { type Options, schema } from "./options.ts";

const NAME = "workflows";

/** Gives the agent the protocol and a workflow for each task, and gives them back after a compaction. */
export const workflows = definePlugin({
  name: NAME,
  options: schema,
  provides: (options) => [rehydrate(options)],
  apply(hooks, options) {
    hooks.start.tapPromise(NAME, async (event) => (await import("./start.ts")).onStart(event, options));
    hooks.prompt.tapPromise(NAME, async (event) => (await import("./prompt.ts")).onPrompt(event, options));
    // Agents are reported to favour a compaction's summary over the text that follows it, so this comes once more.
    hooks.toolCall.tap(NAME, (event) => {
      if (event.subagent) return;
      const journal = new Journal(event);
      const isDue = journal.last("compacted") && journal.all("reminded", "compacted").length === 0;
      if (isDue && journal.add({ type: "reminded" })) event.say(REMINDER);
    });
  },
});

const rehydrate = (options: Options) =>
  defineCommand({
    name: "rehydrate",
    description: "Print the protocol, the active workflow and the task's keywords",
    readOnly: true,
    async run(_, { project }) {
      const { restoredText } = await import("./start.ts");
      return { text: await restoredText(project, Journal.newest(project) ?? "none", options) };
    },
    format: ({ text }) => text,
  });
