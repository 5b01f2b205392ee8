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
        "Try the change as its user would. The repo's tests run when you mark this step done, so give that command the time they take.",
      command: "{test}",
      retries: 3,
      next: { pass: "review", fail: "implement" },
    },
    review: {
      instruction:
        "Have the whole diff read against the task: wrong results, missed callers, weakened tests, leftovers. If it needs changes, fail this step and note them.",
      agent: true,
      retries: 3,
      next: { pass: "commit", fail: "implement" },
    },
    commit: {
      instruction:
        "Commit this chunk with a message that says why. Do not push. If the plan has more chunks, the outcome is `more`.",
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
