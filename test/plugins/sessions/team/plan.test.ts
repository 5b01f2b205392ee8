import fs from "node:fs";
import { expect, test } from "vitest";
import { parsePlan } from "../../../../plugins/sessions/team/plan.ts";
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
])("the tasks of plan %#", (text, tasks) => {
  expect(tasksOf(text)).toBe(tasks);
});

test.each([
  ["Only prose.", "it has no tasks"],
  ["## a\nDepends on: b, z\n## b", '"a" depends on the unknown task "z"'],
  ["## a\nDepends on: b\n## b\nDepends on: c\n## c\nDepends on: b", "circular: b → c → b"],
  ["## a\nDepends on: a", "circular: a → a"],
  ["## a: One\n## A: Two", 'two tasks are named "a"'],
  ["## Supervisor", "cannot name a task"],
])("%j is refused", (text, problem) => {
  expect(() => tasksOf(text)).toThrow(problem);
});
