import { defineCommand, definePlugin, printable } from "orchestration-kit";
import * as v from "valibot";
import { thousands } from "../common/text.ts";
import { hasStore } from "../store/place.ts";
import { gauge, isWriting } from "./gauge.ts";

const NAME = "handoff";

const schema = v.object({
  /** The context size, in tokens, at which a session hands over. It drops to below where the client would compact. */
  threshold: v.optional(v.pipe(v.number(), v.minValue(1000)), 400_000),
  /** Past the threshold, keeps the agent from ending its turn until it has written a note. */
  enforce: v.optional(v.boolean(), false),
});

/** Has a session write a note before its context fills, and starts the next one with it. */
export const handoff = definePlugin({
  name: NAME,
  options: schema,
  provides: () => [write, show, take],
  apply(hooks, { threshold, enforce }) {
    hooks.start.tapPromise(NAME, async (event) => {
      if (event.reason === "compact") (await import("./watch.ts")).forget(event);
      else if (hasStore(event.project)) await (await import("./receive.ts")).onStart(event);
    });
    // This runs after every tool call, so it loads nothing more until there is something to say.
    hooks.toolResult.tapPromise(NAME, async (event) => {
      if (event.subagent) return;
      const level = gauge(event, threshold);
      if (level?.isNear || isWriting(event.call)) (await import("./watch.ts")).onToolResult(event, level);
    });
    hooks.stop.tapPromise(NAME, async (event) => {
      const level = event.subagent ? undefined : gauge(event, threshold);
      if (level?.isPast) (await import("./watch.ts")).onStop(event, level, enforce);
    });
    hooks.statusLine.tap(NAME, (event) => {
      const level = gauge(event, threshold);
      const advice = level?.isPast ? ", hand over" : "";
      event.show(
        level ? `context ${thousands(level.tokens)}/${thousands(level.threshold)}${advice}` : "context unknown",
      );
    });
  },
});

const write = defineCommand({
  name: "handoff write",
  description: "Store a note for the next session, under the headings Progress, Remaining, Questions and Blockers",
  topic: "sessions",
  summary: "Leave a note for the next session, or take one up",
  args: {
    file: { type: "string", positional: true, description: "holds the note; standard input by default" },
    text: { type: "string", description: "the note itself, in markdown" },
  },
  examples: ["orch handoff write note.md", "orch handoff write < note.md"],
  run: async (args, context) => (await import("./commands.ts")).write(args, context),
  format: ({ next }) => `Stored the handoff note. ${next}`,
});

const show = defineCommand({
  name: "handoff show",
  description: "Print the newest handoff note",
  args: { id: { type: "number", description: "an earlier note, by its number" } },
  readOnly: true,
  run: async ({ id }, { project }) => (await import("./commands.ts")).show(project, id),
  format: (note, { id }) => (note ? printable(note.text) : `There is no handoff note ${id ?? "here"}.`),
});

const take = defineCommand({
  name: "handoff take",
  description: "Continue from the note that is waiting in this worktree, whichever session left it",
  run: async (_, { project }) => (await import("./receive.ts")).take(project),
  format: ({ text }) => printable(text),
});
