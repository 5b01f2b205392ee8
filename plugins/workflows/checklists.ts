// The built-in texts. They go into the agent's context, so every line must earn its tokens.

export const PROTOCOL = `In this repo, a search of the source (git grep, grep, rg) comes back with the whole functions round its best hits, their callers and a test, and an edit with the uses that it broke. So start with one search for the task's likely names, and read only what is still missing.
For every use of a symbol: orch refs NAME. For the code of several: orch context NAME…`;

export const REMINDER =
  "As before the compaction: search the source before you read it, and the code comes with the hits.";

/** For a task that names no kind of work. */
export const FALLBACK = "general";

export const CHECKLISTS: Record<string, readonly string[]> = {
  explain: ["Answer from the code, with files and lines, and change nothing."],
  feature: ["Follow the nearest existing feature, and test yours beside it."],
  bugfix: ["Fix the cause, and the same mistake in sibling code. Add a test."],
  refactor: ["List every use first, with orch refs, and change no behaviour."],
  performance: [
    "Measure first, on realistic input, and keep the command.",
    "Profile to find where the time goes. Do not guess.",
    "Remove work before you cache it: repeated I/O, queries in loops, quadratic scans.",
    "Change one thing at a time, and measure again. Revert what does not pay.",
    "Report both figures, and run the tests.",
  ],
  review: [
    "Read the whole diff and its stated purpose before you judge any of it.",
    "Run orch impact --since BASE, and check the callers of each changed signature.",
    "Look for wrong results first, then data loss, security, races and missing tests. Style comes last.",
    "Confirm each finding against the code, and give its file, line and a failing case.",
    "Rank the findings. Edit nothing unless asked.",
  ],
  pr: [
    "Read the diff against the base branch. Take out debug output, secrets and unrelated changes.",
    "Run the tests, the linter and the type checker.",
    "Run orch impact --since BASE, and mention any change to an exported signature.",
    "Write why before what, then how it was tested and what is risky. Use the repo's template.",
    "Push or open the request only if you were asked to.",
  ],
  test: [
    "Find the subject's existing tests (orch impact NAME --tests), and follow their style.",
    "Test behaviour through the public surface: the usual case, the boundaries, the failures.",
    "Fake only what you do not own, such as the network and the clock.",
    "See each new test fail for the right reason before you trust it.",
    "Keep tests independent of order and of real time.",
  ],
  docs: [
    "Take names and signatures from the maps, and behaviour from the code, not from older docs.",
    "Decide who reads it and what they are trying to do. Lead with that.",
    "Run every command and example that you write.",
    "Rewrite what has become wrong, rather than append to it.",
  ],
  qa: [
    "List what must hold, from the request and from what the change touches (orch impact).",
    "Run the real thing as a user would, not only its tests.",
    "Try empty, huge, malformed and repeated input, and interrupt it halfway.",
    "Report each defect with steps, the expected result and the actual one. Say what you did not try.",
  ],
  plan: [
    "Survey the area with orch outline and orch impact before you propose anything.",
    "State the goal, the constraints and the open questions.",
    "Weigh two designs, and say why one wins.",
    "Cut the work into chunks that each fit one session and leave the tests passing, riskiest first.",
    'Edit nothing yet. To carry it out one checked step at a time: orch step start deliver --task "…"',
  ],
  [FALLBACK]: ["For a question, change nothing. After a change, run its tests."],
};
