import { describe, expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../../support/repo.ts";
import { commitWith, declare, expectMapsOfHead, SAMPLE } from "../../support/sample.ts";

/** Runs a script, and gives the hooks for which it started Node. */
function hooksInNode(repo, script) {
  const spy = `if (process.argv[3] === "git") require("node:fs").appendFileSync(process.env.STARTS, process.argv[4] + " ");`;
  repo.write({ "../spy.cjs": spy, "../starts": "" });
  repo.sh(`export STARTS=$PWD/../starts NODE_OPTIONS="--require $PWD/../spy.cjs"; ${script}`);
  return repo.read("../starts").trim();
}

const abandon = "! git commit -qm ''";
/** Git runs this hook between our two. The pause outlasts a tick of the clock that dates files. */
function between(repo, script) {
  repo.write({ ".git/hooks/commit-msg": `#!/bin/sh\nsleep 0.02\n${script}\n` }).sh("chmod +x .git/hooks/commit-msg");
}

describe("post-commit starts no Node after", () => {
  test.each([
    ["a commit", commitWith("added")],
    ["commit -a", `${declare("added")}; git commit -qam x`],
    [
      "a commit of one path",
      `${declare("left", "ui/Cart.tsx")}; git add -A; ${declare("added")}; git commit -qm x ui/prices.ts`,
    ],
    ["an amend", `${declare("added")}; git commit -qa --amend --no-edit`],
    ["an empty commit", "git commit -qm x --allow-empty"],
    ["a rename to a name that needs quotes", `git mv ui/prices.ts "ui/it's 100% \\$né.ts"; git commit -qm x`],
  ])("%s", (_, script) => {
    const repo = initialisedRepo(SAMPLE);
    expect(hooksInNode(repo, script)).toBe("pre-commit");
    expectMapsOfHead(repo);
    expect(repo.sh("orch statusline", "{}")).toContain("maps at HEAD");
    expect(repo.read(".git/orchestration-records/own-commit")).toBe(repo.sh("git rev-parse HEAD"));
    expect(repo.has(".git/orchestration/lock")).toBe(false);
  });

  test("a commit in a linked worktree", () => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh("git worktree add -q ../other");
    expect(hooksInNode(repo.at("../other"), commitWith("added"))).toBe("pre-commit");
    expectMapsOfHead(repo.at("../other"), "added");
    expectMapsOfHead(repo);
  });

  test("a commit under husky, in a SHA-256 repo", () => {
    const repo = repoWith({ ...SAMPLE, "package.json": "{}\n" }, "--object-format=sha256");
    repo.sh("orch init --husky; git add -A; git commit -qm setup");
    expect(hooksInNode(repo, commitWith("added"))).toBe("pre-commit");
    expectMapsOfHead(repo, "added");
  });
});

describe("post-commit maps the commit itself after", () => {
  test("a later hook that stages more", () => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(`echo "${declare("late")}; git add -A" >> .git/hooks/pre-commit`);
    expect(hooksInNode(repo, commitWith("added"))).toBe("pre-commit post-commit");
    expectMapsOfHead(repo, "added", "late");
  });

  test("an abandoned commit, and another with --no-verify", () => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(`${declare("first")}; git add -A; ${abandon}; ${declare("second")}; git commit -qam x --no-verify`);
    expectMapsOfHead(repo, "second");
  });

  test.each([
    ["a query that maps other edits", `${declare("loose")}; env -u GIT_INDEX_FILE orch find loose`],
    ["a map that is overwritten", "echo junk > .orchestration/symbols.md"],
    ["a map that is deleted", "rm .orchestration/symbols.md"],
    ["a lock that another run left", "echo -1 > .git/orchestration/lock"],
  ])("%s", (_, script) => {
    const repo = initialisedRepo(SAMPLE);
    between(repo, script);
    expect(hooksInNode(repo, commitWith("added"))).toBe("pre-commit post-commit");
    expectMapsOfHead(repo, "added");
  });

  test.each([
    ["an edit of the config", "cat ../older >"],
    ["an older config that is moved into place", "mv ../older"],
  ])("%s", (_, command) => {
    const repo = initialisedRepo(SAMPLE).write({ "../older": 'export default { exclude: ["tasks/**"] };' });
    between(repo, `${command} "$(ls orchestration.config.*)"`);
    repo.sh(commitWith("added"));
    expect(repo.map()).not.toContain("charge");
  });

  test("a cherry-pick of what an abandoned commit had staged, which is not the user's own commit", () => {
    const repo = initialisedRepo(SAMPLE);
    const own = repo.sh("git rev-parse HEAD");
    repo.sh(`quiet="git -c core.hooksPath=/dev/null"
      $quiet switch -qc topic; ${declare("theirs")}; $quiet commit -qam x; $quiet switch -q main
      ${declare("theirs")}; git add -A; ${abandon}; git reset -q --hard; git cherry-pick topic`);
    expectMapsOfHead(repo, "theirs");
    expect(repo.read(".git/orchestration-records/own-commit")).toBe(own);
  });
});

test.each(["write", "postCommit"])("a tap on %s sees the new commit", (hook) => {
  const config = `import fs from "node:fs";
const tap = ({ project }) => fs.writeFileSync("../seen", project.written().commit);
export default { plugins: [{ name: "see", apply: (hooks) => hooks.${hook}.tap("see", tap) }] };`;
  const repo = initialisedRepo({ ...SAMPLE, "orchestration.config.ts": config });
  repo.sh(commitWith("added"));
  expect(repo.read("../seen")).toBe(repo.sh("git rev-parse HEAD"));
});

test("a map that is changed in place after the script has stamped it is not built upon", () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh(`${commitWith("first")}; sleep 0.02
    printf X | dd of=.orchestration/compacted_source.md bs=1 conv=notrunc seek=$(($(wc -c < .orchestration/compacted_source.md) - 3))
    ${commitWith("second", "Shop/a.ts")}`);
  expectMapsOfHead(repo, "second");
});

test("a commit in the midst of `git am` is not noted as the user's own", () => {
  const repo = initialisedRepo(SAMPLE);
  const own = repo.sh("git rev-parse HEAD");
  repo.sh(`git format-patch -1 --stdout HEAD~ > ../patch; ! git am -q ../patch; ${commitWith("added")}`);
  expectMapsOfHead(repo, "added");
  expect(repo.read(".git/orchestration-records/own-commit")).toBe(own);
});
