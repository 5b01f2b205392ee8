import { type AgentEvent, definePlugin } from "orchestration-kit";
import { callerOf } from "../common/caller.ts";
import { hasStore } from "../store/place.ts";
import { teamCommands } from "./commands/index.ts";
import { schema } from "./options.ts";

const NAME = "team";
const events = () => import("./events.ts");

/** Runs a plan with a team of sessions. Outside a seat, its hooks load nothing. */
export const team = definePlugin({
  name: NAME,
  options: schema,
  apply(hooks, options) {
    hooks.commands.tap(NAME, (add) => {
      for (const { command } of teamCommands(options)) add(command);
    });
    const onActivity = async (event: AgentEvent) => {
      if (callerOf(event.project)) (await events()).onActivity(event);
    };
    // Early, so that the workflows and the gate know who wrote the prompt.
    hooks.prompt.tapPromise({ name: NAME, stage: -1 }, async (event) => {
      if (callerOf(event.project)) (await events()).markPrompt(event);
    });
    hooks.prompt.tapPromise(NAME, onActivity);
    hooks.toolResult.tapPromise(NAME, onActivity);
    hooks.stop.tapPromise(NAME, async (event) => {
      if (callerOf(event.project)) (await events()).onStop(event);
    });
    hooks.start.tapPromise(NAME, async (event) => {
      if (event.reason === "clear" && callerOf(event.project)) await (await events()).onClear(event);
    });
    hooks.statusLine.tapPromise(NAME, async (event) => {
      if (hasStore(event.project)) (await events()).onStatusLine(event);
    });
  },
});
