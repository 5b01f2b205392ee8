// The built-in texts. They go into the agent's context, so every line must earn its tokens.

export const PROTOCOL = `This repo keeps maps of its source, always up to date. A prompt comes with the code that it seems to be about. For more, run one of these before you read or grep source:
- orch context WORDS|NAME…: prints the code for a task or for several symbols at once, with callers and callees. No read is needed after it.
- orch refs NAME: every use, with its line. orch trace A --to B: the chain of calls. orch impact NAME --tests: the tests to run.
- grep -in NAME .orchestration/compacted_source.md: signatures with their lines. Name the file, as git ignores it.`;

export const REMINDER = "Since the compaction, as before it: run orch context WORDS|NAME before you read source.";

/** For a task that names no kind of work. */
export const FALLBACK = "general";

export const CHECKLISTS: Record<string, readonly string[]> = {
  explain: [
    "Answer from the code, with files and lines, and change nothing.",
    "Fetch only what the answer still lacks, in one call.",
  ],
  feature: [
    "Find the nearest existing feature, and follow its structure and names.",
    "Check for a helper that already does part of it before you write one.",
    "Update the users of anything whose signature you change (orch refs).",
    "Build the smallest whole version, with its empty, error and permission cases.",
    "Test it through its public surface, then run the tests and the type checker.",
  ],
  bugfix: [
    "Reproduce it first, as a failing test if you can.",
    "Follow the wrong value back to where it first goes wrong.",
    "Fix that cause, not the place where it shows. Change nothing else.",
    "Look for the same mistake in sibling code and in the other callers.",
    "Run the new test and those of orch impact --since HEAD --tests. Say what the cause was.",
  ],
  refactor: [
    "List every use first, with orch refs.",
    "Run the tests before you start. Where none pins the behaviour, write one.",
    "Move in steps that each pass, and change no behaviour on the way.",
    "Grep the source for uses that the graph cannot see: strings, config, reflection.",
    "Delete what is left unused, and check that depgraph.md has no new cycle or unresolved import.",
  ],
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
  [FALLBACK]: [
    "For a question, answer with files and lines, and change nothing.",
    "For a change, check the users first (orch refs), and run their tests after.",
  ],
};
