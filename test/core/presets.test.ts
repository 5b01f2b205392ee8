import { expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { initialisedRepo, repoWith } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";

const DJANGO = `definePreset({
  name: "django",
  detect: ({ paths }) => paths.includes("manage.py"),
  hints: { workflows: { languages: ["python"], steps: { bugfix: ["Look at the middleware first."] } } },
})`;
const config = (presets) => ({
  "orchestration.config.ts": `import { definePreset } from "orchestration-kit";\nexport default { presets: [${presets}] };`,
});

test.each([
  [DJANGO, { "manage.py": "" }, ["django", "react", "python", "dotnet"], 5],
  [DJANGO, {}, ["react", "python", "dotnet"], 4],
  [`${DJANGO}, "dotnet"`, { "manage.py": "" }, ["django", "dotnet"], 1],
  ['{ name: "ours", plugins: ["python"], detect: () => false }, "ours"', {}, ["ours"], 1],
  ['{ name: "python", detect: () => false }, { name: "always" }', {}, ["always", "react", "dotnet"], 4],
])("a user's preset is detected, named or replaces ours (%#)", (presets, files, inForce, mapped) => {
  const repo = repoWith({ ...SAMPLE, ...files, ...config(presets) });
  repo.sh("orch generate");
  expect(repo.json("orch status --json")).toMatchObject({ presets: inForce, files: mapped });
  expect(repo.has(".orchestration/symbols.md")).toBe(true);
});

test("its hints reach the agent", () => {
  const repo = initialisedRepo({ "manage.py": "def charge(): pass\n", ...config(DJANGO) });
  expect(new Agent(repo).prompt("Fix the crash in charge")).toContain("Look at the middleware first.");
});

test("it has the words of the built-in preset whose language it claims, unless another lists them", () => {
  const flask =
    '{ name: "flask", hints: { workflows: { words: ["flask"], steps: { bugfix: ["See the blueprint."] } } } }';
  const repo = initialisedRepo({ "manage.py": "def charge(): pass\n", ...config(`${DJANGO}, ${flask}`) });
  expect(new Agent(repo).prompt("Fix the django crash in manage.py")).toContain("Look at the middleware first.");
  expect(new Agent(repo).prompt("Fix the flask crash in charge")).toContain("See the blueprint.");
});

test("a mistake in one is named", () => {
  const stderrOf = (preset) => repoWith(config(preset)).try("orch status").stderr;
  expect(stderrOf('{ name: "x", detekt() {} }')).toContain("presets.0.detekt: Expected");
  expect(stderrOf('{ name: "x", plugins: ["pyton"] }')).toContain('presets: unknown name "pyton"');
  expect(stderrOf('{ name: "x", detect() { throw new Error("no"); } }')).toContain('preset "x" failed in detect: no');
});

test.each([
  ['workflows: { steps: { bugfix: "Look." } }', "hints.workflows.steps.bugfix"],
  ['workflows: { steps: { bugfx: ["Look."] } }', "hints.workflows.steps.bugfx"],
  ["guard: { stopWords: 7 }", "hints.guard.stopWords"],
])("the hint { %s } is named, and the prompt still gets its workflow", (hints, key) => {
  const repo = initialisedRepo({ "a.py": "def charge(): pass\n", ...config(`{ name: "x", hints: { ${hints} } }`) });
  expect(new Agent(repo).fire("UserPromptSubmit", { prompt: "Fix the crash in charge" })).toMatchObject({
    systemMessage: expect.stringContaining(`preset "x", ${key}:`),
    hookSpecificOutput: { additionalContext: expect.stringContaining("Workflow: bugfix (python)") },
  });
});
