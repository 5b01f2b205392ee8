import fs from "node:fs";
import { expect, test } from "vitest";
import { copyVenv } from "../../../../plugins/sessions/team/host/copy-venv.ts";
import { Folder, repoWith } from "../../../support/repo.ts";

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

test("each path of an editable install is rewritten once, however it is reached or spelt", () => {
  const repo = new Folder();
  const file = ".venv/lib/python3/site-packages/app.pth";
  fs.symlinkSync(repo.root, `${repo.root}-link`);
  repo.write({ [file]: `${repo.root}/src\n${repo.root}-link/lib\n/other${repo.root}\n` });
  fs.symlinkSync("lib", repo.path(".venv/lib64"));
  const worktree = repo.at(".orch-worktrees/one");
  copyVenv(repo.root, worktree.root, ".venv");
  expect(worktree.read(file)).toBe(`${worktree.root}/src\n${worktree.root}/lib\n/other${repo.root}\n`);
});
