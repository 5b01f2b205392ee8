import { definePlugin } from "orchestration-kit";
import * as v from "valibot";
import { Journal, readPrompt } from "../../engine/index.ts";
import { onToolResult } from "./results.ts";

const NAME = "assist";
const MAX_REQUEST = 4000;

/** Adds to the agent's own calls: a search brings the code round its hits, and an edit what it touches. */
export const assist = definePlugin({
  name: NAME,
  options: v.object({ searches: v.optional(v.boolean(), true), edits: v.optional(v.boolean(), true) }),
  apply(hooks, options) {
    hooks.prompt.tap(NAME, (event) => {
      const text = event.automated ? (event.automated.task ?? "") : event.text;
      const journal = new Journal(event);
      // "Yes, go on" leaves the task as it was. What the user changed meanwhile is not the agent's edit.
      if (readPrompt(text).keywords().length > 0) journal.add({ type: "request", text: text.slice(0, MAX_REQUEST) });
      if (!event.midTurn) journal.add({ type: "checked", at: Date.now(), gone: [] });
    });
    hooks.toolCall.tap(NAME, (event) => {
      if (event.delegation)
        new Journal(event).add({ type: "delegated", text: event.delegation.task.slice(0, MAX_REQUEST) });
    });
    hooks.toolResult.tapPromise(NAME, (event) => onToolResult(event, options));
  },
});
