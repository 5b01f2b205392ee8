import { expect, test } from "vitest";
import { screen } from "../../../../plugins/sessions/team/commands/screen.ts";
import { printerFor } from "../../../../plugins/sessions/team/commands/watch.ts";

const TASK = "rate-limit-middleware";
const seat = (address, parent, role, more = {}) => ({
  ...{ address, parent, role, state: "working", step: "understand", generation: 1 },
  ...{ contextTokens: 91_000, costUsd: 12, turnCostUsd: 1, ...more },
});
const overview = {
  branch: "orch/run-1",
  run: { state: "running", plan: "plan.md", spentUsd: 3, budgetUsd: 200, startedAt: 0, unspawned: [] },
  seats: [
    seat("coordinator", null, "coordinator"),
    seat("supervisor", "coordinator", "supervisor"),
    seat(TASK, "supervisor", "orchestrator", { activity: "Bash: npx vitest run src/middleware/rate-limit" }),
    seat(`${TASK}/sliding-window`, TASK, "implementer", { state: "blocked", detail: "Q1 with user" }),
  ],
  parked: [{ id: "Q1", from: "coordinator", text: "Which port?" }],
  mail: [],
};
const widest = (text) => Math.max(...text.split("\n").map((line) => line.length));

test.each([40, 50, 80, 120])("status fits %i columns, and still says what each seat is doing", (width) => {
  const text = screen(overview, { width, now: 60_000 });
  expect(widest(text)).toBeLessThanOrEqual(width);
  expect(text).toMatch(/of \$200\.00.*middleware +working.*Bash: npx vitest.*sliding-window +blocked.*Q1 with user/s);
});

test("a pipe gets every column and whole addresses", () => {
  expect(screen(overview)).toMatch(/CONTEXT +COST +GEN\n.*rate-limit-middleware\/sliding-window/s);
});

test.each([50, 80, 120])("watch fits %i columns", (columns) => {
  let text = "";
  const write = (chunk) => {
    text += chunk;
  };
  printerFor({ output: { columns, write } })(`${TASK}/sliding-window`, "does", "Bash: npx vitest run src/middleware");
  expect(widest(text)).toBeLessThanOrEqual(columns);
  expect(text).toContain("npx vitest run src/middleware");
});
