import fs from "node:fs";
import { expect, test } from "vitest";
import { backgroundOf, parsePlan } from "../../../../plugins/sessions/team/plan/plan.ts";
import { checkout } from "../../../support/repo.ts";

const tasksOf = (text) =>
  parsePlan("plan.md", text)
    .tasks.map(({ name, needs }) => [name, ...needs].join("<"))
    .join(" ");

test.each([
  [fs.readFileSync(`${checkout}/examples/plan.md`, "utf8"), "attempts audit lockout<attempts unlock<lockout<audit"],
  ["# Only task\nDo it.", "only-task"],
  ["# A\r\n# B\r\n**Depends on:** `a`\r\n", "a b<a"],
  ["# Plan\n## b (depends on a)\n### Detail\n## a", "a b<a"],
  [
    "# Plan\n## Background\n## Tasks\n### Task 1: Read, and write\n### 2. Ship\n- After: task 1\n## Risks",
    "read-and-write ship<read-and-write",
  ],
  ["## a\n## b\n## c\nDepends on:\n\n- a\n- b\n\nThen:\n- not a task", "a b c<a<b"],
  [
    "## Search and replace\n## b\n## c\nDepends on: Search and replace, b",
    "search-and-replace b c<search-and-replace<b",
  ],
  ["## a\nDepends on: none\n````\n```\n## not one\nDepends on: x\n````\n## Größe", "a größe"],
  ["Plan\n====\n\nlogin\n-----\nAdd it.\n\nprofile\n-------\nDepends on: login", "login profile<login"],
  ["---\ntitle: x\n# not one\n---\n## a\n\nSome words\n---\n<!--\n## b\n-->\n## c", "a c"],
  ["## Task: a\n## Task: b\nDepends on: Task a", "a b<a"],
  ["## Task A: Add it\n## Step 2 - Ship\n## 2.1 Tell\nDeps: task A, #2", "add-it ship tell<add-it<ship"],
  ["## **a:** One\n## [ ] `b` — Two\nDepends on: One", "a b<a"],
  ["# Plan\n## a\n### Tasks\n#### Part\n## b\n### Tasks\n- x", "a b"],
  ["## a\n### Acceptance criteria", "a"],
  ["# Plan\n## Overview\n## a\n## Notes\n## summary: Add one", "a summary"],
  ["## Notes\n## a\nDepends on: notes", "notes a<notes"],
  ["## a\n## b\nThe colour\ndepends on the theme in use.\nAfter a while, stop.\nDependencies: N/A", "a b"],
])("the tasks of plan %#", (text, tasks) => {
  expect(tasksOf(text)).toBe(tasks);
});

test.each([
  "## c\nDepends on a and b.",
  "## c\nAdd it. Depends on: a, and b. Then rest.",
  "## c\nAdd it. This depends on a and b.",
  "## c\n_Blocked by:_ [a](#a) (for its types) & b",
  "## c\n- **Requires**: tasks a, b — both",
  "## c\nAfter a, b",
  "## c\n### Dependencies\n1. a\n2. b",
  "## c (after a, b)",
  "## c [depends_on: a, b]",
  "## c - depends on a, b",
])("%j states two dependencies", (task) => {
  expect(tasksOf(`${task}\n## a\n## b`)).toBe("a b c<a<b");
});

test("the sections that are not tasks go to every task, and can be listed", () => {
  const plan = parsePlan("plan.md", "# Plan\n## Goals\nSpeed.\n## a\nDo it.\n## Risks\nFew.");
  expect([plan.preamble, backgroundOf(plan)]).toEqual(["# Plan\n## Goals\nSpeed.\n## Risks\nFew.", ["Goals", "Risks"]]);
});

test.each([
  ["## a\nDepends on ghost.", 'unknown task "ghost."'],
  ["## a (after ghost)", 'unknown task "ghost"'],
  ["Only prose.", "it has no tasks"],
  ["## a\nDepends on: b, z\n## b", '"a" depends on the unknown task "z"'],
  ["## a\nDepends on: b\n## b\nDepends on: c\n## c\nDepends on: b", "circular: b → c → b"],
  ["## a\nDepends on: a", "circular: a → a"],
  ["## a: One\n## A: Two", 'two tasks are named "a"'],
  ["## Supervisor", "cannot name a task"],
])("%j is refused", (text, problem) => {
  expect(() => tasksOf(text)).toThrow(problem);
});
