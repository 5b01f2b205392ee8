import { expect, test } from "vitest";
import { projectCommands } from "../../../../plugins/sessions/team/allowed.ts";
import { detectInstalls } from "../../../../plugins/sessions/walker/setup.ts";
import { Folder, repoWith } from "../../../support/repo.ts";

test.each([
  [{ "pnpm-lock.yaml": "", "uv.lock": "" }, ["pnpm install --frozen-lockfile", "uv sync --frozen"]],
  [{ "package.json": '{ "workspaces": ["a"] }' }, [expect.stringContaining("npm install --no-package-lock")]],
  [{ "package.json": '{ "dependencies": {} }' }, []],
])("the set-up for %j", (files, installs) => {
  expect(detectInstalls(new Folder().write(files).root)).toEqual(installs);
});

test.each([
  "package-lock.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "bun.lock",
  "uv.lock",
  "poetry.lock",
  "Pipfile.lock",
  "Gemfile.lock",
  "composer.lock",
])("a seat may repeat the install for %s", (lock) => {
  const { root } = new Folder().write({ "package.json": "{}", [lock]: "" });
  const [install] = detectInstalls(root);
  expect(projectCommands(root).filter((allowed) => `${install} `.startsWith(`${allowed} `))).not.toEqual([]);
});

test("a seat may run the scripts of a package.json that has a byte order mark", () => {
  const { root } = new Folder().write({ "package.json": '\uFEFF{ "scripts": { "lint": "" } }', "yarn.lock": "" });
  expect(projectCommands(root)).toContain("yarn lint");
});

test("a seat may build a solution that is kept in src", () => {
  expect(projectCommands(new Folder().write({ "src/Shop.sln": "" }).root)).toContain("dotnet build");
});

test("a seat may run the tools of a virtual environment, whatever its name", () => {
  const { root } = new Folder().write({ "env/pyvenv.cfg": "" });
  expect(projectCommands(root)).toEqual(expect.arrayContaining(["env/bin/pytest", "env/bin/python -m pytest"]));
});

test.each([
  [".venv", ""],
  [".venv", ".venv"],
  ["backend/.venv", ".venv/"],
])("a worktree's copy of %s leads to the worktree's code, with %j in .worktreeinclude", (venv, included) => {
  const options = { team: { command: "/bin/true" }, walker: { testCommand: `${venv}/bin/check; false` } };
  const repo = repoWith({
    "plan.md": "## a",
    "src/a": "committed",
    ".gitignore": ".venv",
    ".worktreeinclude": included,
    "orchestration.config.json": JSON.stringify({ options }),
  });
  const editable = `${venv}/lib/python3/site-packages/app.pth`;
  repo.write({
    "src/a": "only in the checkout",
    [`${venv}/pyvenv.cfg`]: "",
    [editable]: repo.path("src"),
    [`${venv}/bin/check`]: `#!/bin/sh\ncat "$(cat ${repo.path(editable)})/a"`,
  });
  expect(repo.try(`chmod +x ${venv}/bin/check; orch team start plan.md --budget 5`).stderr).toMatch(/^committed$/m);
});
