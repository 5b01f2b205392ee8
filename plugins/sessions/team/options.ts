import * as v from "valibot";

const ROLES = ["coordinator", "supervisor", "orchestrator", "implementer"] as const;

export const SILENCE_SECONDS = 300;

const text = () => v.pipe(v.string(), v.nonEmpty());
const positive = () => v.pipe(v.number(), v.finite(), v.gtValue(0));
const tokens = (fallback: number) => v.optional(v.pipe(v.number(), v.finite(), v.minValue(1000)), fallback);

const byRole = () =>
  v.optional(
    v.union([text(), v.record(v.picklist(ROLES), text())], `Expected a name, or one for each of ${ROLES.join(", ")}`),
  );

export const schema = v.object({
  /** The path of the client. */
  command: v.optional(text()),
  /** For every seat, or by role. */
  model: byRole(),
  effort: byRole(),
  /** Run in each new worktree, and again when a lock file or manifest changes. By default, detected from the lock files. */
  setup: v.optional(text()),
  /** Gets a line of JSON on standard input when the user is needed. By default, the desktop's notifier is used. */
  notify: v.optional(text()),
  /** By default a seat may edit files in its worktree, and run only the commands that it needs. */
  permissionMode: v.optional(text()),
  /** More that seats may do without asking, such as `Bash(npm install:*)`. */
  allowedTools: v.optional(v.array(text()), []),
  /** How many sessions may work on tasks at once. */
  concurrency: v.optional(v.pipe(positive(), v.integer()), 3),
  /** For the whole run. `--budget` overrides it. */
  maxBudgetUsd: v.optional(positive()),
  /** The context size at which each level hands over. */
  thresholds: v.optional(
    v.strictObject({
      coordinator: tokens(500_000),
      supervisor: tokens(400_000),
      orchestrator: tokens(400_000),
      implementer: tokens(400_000),
    }),
    {},
  ),
  /** Just inside the hour for which the prompt stays cached. */
  checkEveryMinutes: v.optional(positive(), 55),
  /** How long a worker may be silent before its tasks go to another. */
  workerSilenceSeconds: v.optional(v.pipe(positive(), v.minValue(5)), SILENCE_SECONDS),
  /** How you decide things, for every seat: a file, or the text itself. */
  decisionNotes: v.optional(text()),
});

export type Options = v.InferOutput<typeof schema>;
