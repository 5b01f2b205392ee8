import * as v from "valibot";
import { expect, test } from "vitest";
import { DEFAULTS, schema } from "../../../plugins/sessions/team/options.ts";
import { repoWith } from "../../support/repo.ts";

test("the team's defaults are what its schema gives for no options", () => {
  expect(v.parse(schema(), {})).toEqual(DEFAULTS);
  expect(Object.keys(schema().entries)).toEqual(Object.keys(DEFAULTS));
});

test.each([
  [{ team: { concurency: 2 } }, 'unknown key "concurency"'],
  [{ team: { thresholds: { supervisor: 5 } } }, "team.thresholds.supervisor"],
  [{ handoff: { enforce: "yes" } }, "handoff.enforce"],
])("the options %j are refused", (options, problem) => {
  const repo = repoWith({ "orchestration.config.json": JSON.stringify({ options }) });
  expect(repo.try("orch team status").stderr).toContain(problem);
});
