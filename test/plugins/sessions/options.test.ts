import { expect, test } from "vitest";
import { repoWith } from "../../support/repo.ts";

test.each([
  [{ team: { concurency: 2 } }, 'unknown key "concurency"'],
  [{ team: { thresholds: { supervisor: 5 } } }, "team.thresholds.supervisor"],
  [{ handoff: { enforce: "yes" } }, "handoff.enforce"],
])("the options %j are refused", (options, problem) => {
  const repo = repoWith({ "orchestration.config.json": JSON.stringify({ options }) });
  expect(repo.try("orch team status").stderr).toContain(problem);
});
