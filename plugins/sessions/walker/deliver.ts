import type { Step, Walk } from "../store/records.ts";

export const DELIVER: Walk = {
  name: "deliver",
  description: "Print the steps that take a task from understanding to a commit",
  steps: {
    understand: {
      instruction:
        "Find the code that the task touches through the maps (orch find, orch impact), and read only those ranges. Edit nothing. Note what must be true at the end.",
      next: "plan",
    },
    plan: {
      instruction:
        "Cut the work into chunks that each fit one session and leave the tests passing, riskiest first. A small task is one chunk. Give the plan as your note, so that later sessions see it.",
      next: "implement",
    },
    implement: {
      instruction: "Build the next chunk with its tests, or mend what sent you back here. Change nothing else.",
      next: "verify",
    },
    verify: {
      instruction:
        "Try the change as its user would. You may commit it now, and must before you merge another branch. The repo's tests run when you mark this step done, so give that command the time they take.",
      command: "{test}",
      retries: 3,
      next: { pass: "review", fail: "implement" },
    },
    review: {
      instruction:
        "Have the whole diff read against the task: wrong results, missed callers, weakened tests, leftovers. If it needs only small fixes, make them, and the outcome is `fixed`. If it needs more, fail this step and note what.",
      agent: true,
      retries: 3,
      next: { pass: "commit", fixed: "retest", fail: "implement" },
    },
    retest: {
      instruction: "The repo's tests run again when you mark this step done. Small fixes need no second review.",
      command: "{test}",
      retries: 3,
      next: { pass: "commit", fail: "implement" },
    },
    commit: {
      instruction:
        "Commit what is left of this chunk, with a message that says why. Do not push. If the plan has more chunks, the outcome is `more`.",
      commits: true,
      retries: 50,
      next: { pass: null, more: "implement" },
    },
  },
};

export function reviewedBy(agent: string | undefined): Walk {
  if (!agent) return DELIVER;
  return { ...DELIVER, steps: { ...DELIVER.steps, review: { ...(DELIVER.steps.review as Step), agent } } };
}
