import { definePlugin } from "orchestration-kit";
import { onToolCall } from "./gate.ts";
import { schema } from "./options.ts";

/** Holds the agent to searching before it reads source. A nudge, not a security boundary. */
export const guard = definePlugin({
  name: "guard",
  options: schema,
  apply(hooks, options) {
    // A hook may run out of time while it fetches code, and a gate without keywords refuses good searches.
    hooks.prompt.tapPromise({ name: "keywords", before: "workflows" }, async (event) =>
      (await import("./task.ts")).noteTask(event, options),
    );
    hooks.prompt.tapPromise("guard", async (event) => (await import("./task.ts")).giveLeads(event, options));
    hooks.toolCall.tapPromise("guard", (event) => onToolCall(event, options));
  },
});
