import { definePlugin } from "orchestration-kit";
import * as v from "valibot";
import { onToolResult } from "./results.ts";

const NAME = "assist";

/** Adds to the agent's own calls: a search brings the code round its hits, and an edit what it touches. */
export const assist = definePlugin({
  name: NAME,
  options: v.object({ searches: v.optional(v.boolean(), true), edits: v.optional(v.boolean(), true) }),
  apply(hooks, options) {
    // A hook may run out of time while it fetches code, and a search is ranked worse without the task's words.
    hooks.prompt.tapPromise({ name: NAME, before: "workflows" }, async (event) =>
      (await import("./requests.ts")).noteRequest(event),
    );
    hooks.toolCall.tapPromise(NAME, async (event) => {
      if (event.delegation) (await import("./requests.ts")).noteDelegation(event);
    });
    hooks.toolResult.tapPromise(NAME, (event) => onToolResult(event, options));
  },
});
