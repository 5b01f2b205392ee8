import { defineCommand, definePlugin, type Hooks, type PreCommitEvent } from "orchestration-kit";
import * as v from "valibot";
import { formatReport, type Wanted } from "./report.ts";

/** `orch check` runs what the other two plugins were configured with, and all that they share is their hooks. */
const wantedBy = new WeakMap<Hooks, Wanted>();
const refused = new WeakSet<PreCommitEvent>();

function provideCheck(hooks: Hooks, part: Wanted): void {
  wantedBy.set(hooks, { ...wantedBy.get(hooks), ...part });
  defineCommand({
    name: "check",
    description: "Fail on new import cycles, new unresolved imports or a stale published copy; for CI",
    topic: "maps",
    args: {
      since: { type: "string", label: "REV", description: "what counts as old (default: the remote's main branch)" },
    },
    examples: ["orch check", "orch check --since origin/main"],
    readOnly: true,
    run: async ({ since }, { project }) =>
      (await import("./check.ts")).runCheck(project, wantedBy.get(hooks) ?? {}, since),
    format: formatReport,
    failed: ({ findings }) => findings.length > 0,
  }).apply(hooks);
}

/** `orch check` */
export const check = definePlugin({ name: "check", apply: (hooks) => provideCheck(hooks, {}) });

/** Refuses a commit that adds a cycle or an unresolved import. Unless some are set to `true`, all are on. */
export const checks = definePlugin({
  name: "checks",
  options: v.object({
    newCycles: v.optional(v.boolean()),
    unresolvedImports: v.optional(v.boolean()),
    ignore: v.optional(v.array(v.pipe(v.string(), v.nonEmpty()))),
  }),
  apply(hooks, options) {
    const rest = !Object.values(options).includes(true);
    const rules = {
      newCycles: options.newCycles ?? rest,
      unresolvedImports: options.unresolvedImports ?? rest,
      ignore: options.ignore,
    };
    provideCheck(hooks, { rules });
    hooks.preCommit.tapPromise("checks", async (event) => {
      const reason = await (await import("./check.ts")).reasonToRefuse(event, rules);
      if (reason === undefined) return;
      refused.add(event);
      event.refuse(reason);
    });
  },
});

const folder = v.pipe(
  v.string(),
  v.transform((dir) => dir.replace(/^(?:\.\/)+|\/+$/g, "")),
  v.check(
    (dir) =>
      dir !== ".orchestration" && dir.split("/").every((part) => !/^(?:\.{0,2}|\.git)$|[\\:\p{Cc}]/iu.test(part)),
    'Expected a folder of its own inside the repo, relative to the root, such as "docs/maps"',
  ),
);

/** Stages a copy of the maps in every commit. */
export const publish = definePlugin({
  name: "publish",
  options: v.object({ dir: v.optional(folder, "docs/maps") }),
  provides: ({ dir }) => [
    defineCommand({
      name: "publish",
      description: "Stage the published copy of the maps now, as a commit does",
      mcp: false,
      seesAll: true,
      run: async (_, { project }) => ({ staged: await (await import("./publish.ts")).stageCopy(project, dir) }),
      format: ({ staged }) => (staged.length > 0 ? `Staged ${staged.join(", ")}.` : `${dir} is up to date.`),
    }),
  ],
  apply(hooks, { dir }) {
    provideCheck(hooks, { dir });
    // Late, so that it sees what other taps have staged or refused.
    hooks.preCommit.tapPromise({ name: "publish", stage: 100 }, async (event) => {
      if (!refused.has(event)) await (await import("./publish.ts")).beforeCommit(event.project, dir);
    });
    hooks.postCommit.tapPromise("publish", async ({ project }) => (await import("./publish.ts")).afterCommit(project));
  },
});
