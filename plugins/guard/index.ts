import { definePlugin } from "orchestration-kit";
import { onToolCall } from "./gate.ts";
import { schema } from "./options.ts";

/** Holds the agent to searching the maps before it reads source. A nudge, not a security boundary. */
export const guard = definePlugin({
  name: "guard",
  options: schema,
  apply(hooks, options) {
    hooks.prompt.tapPromise("guard", async (event) => (await import("./task.ts")).onPrompt(event, options));
    hooks.toolCall.tapPromise("guard", (event) => onToolCall(event, options));
  },
});
