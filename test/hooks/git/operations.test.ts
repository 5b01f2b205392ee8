import { describe, expect, test } from "vitest";
import { Folder, initialisedRepo } from "../../support/repo.ts";
import { commitWith, declare, expectMapsOfHead, SAMPLE } from "../../support/sample.ts";

const branches = `git switch -qc topic && ${commitWith("theirs", "ui/topic.ts")} && git switch -q main && ${commitWith("ours")}`;

describe("the maps follow HEAD after", () => {
  test.each([
    ["a commit", commitWith("added"), "added"],
    [
      "a commit of one path",
      `${declare("left", "ui/Cart.tsx")}; git add -A; ${declare("added")}; git commit -qm x ui/prices.ts`,
      "added",
    ],
    [
      "a partly staged commit in a subfolder",
      `${declare("added")}; git add -A; ${declare("left")}; cd tasks; git commit -qm x`,
      "added",
    ],
    ["an amend that skips pre-commit", `${declare("added")}; git commit -qa --amend --no-edit --no-verify`, "added"],
    [
      "a rename and a deletion",
      "git mv ui/prices.ts ui/cost.ts; git rm -q tasks/billing.py; git commit -qm x",
      "total",
    ],
    ["a merge", `${branches} && git merge -q --no-edit topic`, "theirs"],
    ["a rebase", `${branches} && git rebase -q topic`, "theirs"],
    ["a patch applied by am", `${branches} && git format-patch -1 --stdout topic | git am -q`, "theirs"],
    ["a switch to a detached HEAD", `${branches} && git switch -q --detach topic`, "theirs"],
    ["git clean", `git clean -qfdx; ${commitWith("added")}`, "added"],
  ])("%s", (_, script, name) => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(script);
    expectMapsOfHead(repo, name);
  });

  test("the first commit of a SHA-256 repo", () => {
    const repo = new Folder().write(SAMPLE);
    repo.sh("git init -q --object-format=sha256 && orch init");
    expect(repo.map()).toMatch(/^<!-- git-sha: none \+4 uncommitted -->/);
    repo.sh("git add -A && git commit -qm first");
    expectMapsOfHead(repo, "Cart", "charge", "Stock.Left");
  });

  test("a commit in a linked worktree, which leaves the main one's alone", () => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(`git worktree add -q ../other && cd ../other && ${commitWith("added")}`);
    expectMapsOfHead(repo.at("../other"), "added");
    expectMapsOfHead(repo);
  });

  test("a commit with no node on PATH", () => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(`mkdir ../bare; ln -s $(type -P git sh) ../bare; ${declare("added")}; PATH=$PWD/../bare git commit -qam x`);
    expectMapsOfHead(repo, "added");
  });
});

test("a commit prints one line, and leaves the tree clean", () => {
  const repo = initialisedRepo(SAMPLE);
  const { stderr } = repo.try(commitWith("added"));
  expect(stderr).toBe(`orch: mapped 4 files at ${repo.sh("git rev-parse HEAD").slice(0, 7)}\n`);
  expect(repo.sh("git status --porcelain")).toBe("");
});

test("an abandoned commit leaves maps of what was staged, which say so", () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh(`${declare("staged")}; git add -A; ${declare("loose")}; echo 'x = 1' > later.py; git add -N later.py`);
  repo.try("git commit -qm ''");
  expect(repo.map()).toMatch(/^<!-- git-sha: \w+ \+1 uncommitted -->[\s\S]*^staged /m);
  expect(repo.map()).not.toMatch(/loose|later\.py/);
  repo.try("git commit -qam ''");
  expect(repo.map()).toMatch(/^loose /m);
});

test("a rebase of 20 commits regenerates at most twice", () => {
  const counter = `import fs from "node:fs";
export default { plugins: [{ name: "count", apply: (hooks) => hooks.write.tap("count", () => fs.appendFileSync("../writes", "x")) }] };`;
  const repo = initialisedRepo({ ...SAMPLE, "orchestration.config.ts": counter });
  repo.sh(`quiet="git -c core.hooksPath=/dev/null"
    $quiet switch -qc topic; ${declare("theirs", "ui/topic.ts")}; git add -A; $quiet commit -qm x; $quiet switch -q main
    for n in $(seq 20); do echo "export const n$n = 1;" >> ui/prices.ts; $quiet commit -qam $n; done
    rm ../writes; git rebase -q topic`);
  expect(repo.read("../writes").length).toBeLessThanOrEqual(2);
  expectMapsOfHead(repo, "theirs", "n20");
});

test("a config that logs and leaves a timer running holds up no commit and spoils no JSON", () => {
  const config = 'console.log("hello");\nsetInterval(() => {}, 1000);\nexport default {};';
  const repo = initialisedRepo(SAMPLE).write({ "orchestration.config.ts": config });
  expect(repo.json("timeout 60 orch export").files).toHaveLength(4);
  repo.sh("touch orchestration.config.ts; timeout 60 git commit -qam x");
  expectMapsOfHead(repo);
});

test("a bad config is one line of warning, and the commit goes through", () => {
  const repo = initialisedRepo(SAMPLE).write({ "orchestration.config.ts": "export default { exclude: 5 };" });
  const { status, stderr } = repo.try(commitWith("added"));
  expect(status).toBe(0);
  expect(stderr).toMatch(/^orch: [^\n]*orchestration\.config\.ts: exclude[^\n]*\n$/);
});

describe("checking out a stranger's branch runs none of its code", () => {
  const trap = (load) => `${load}.writeFileSync("../ran", "");\n`;
  const imported = trap('import fs from "node:fs";\nfs');
  const required = trap('require("node:fs")');

  test.each([
    ["in the config", {}, { "orchestration.config.ts": `${imported}export default {};` }],
    [
      "in a file that an unchanged config imports",
      {
        "orchestration.config.ts": 'import "./tools/a";\nexport default {};',
        "tools/a.ts": 'import "./b.js";',
        "tools/b.ts": "",
      },
      { "tools/b.ts": imported },
    ],
    [
      "behind a JSON config's $import",
      { ".orchestrationrc.json": "{}" },
      { ".orchestrationrc.json": '{"$import":"a.cjs"}', "a.cjs": required },
    ],
  ])("%s", (_, before, after) => {
    const repo = initialisedRepo({ ...SAMPLE, ...before });
    repo.sh("git switch -qc stranger");
    repo
      .write(after)
      .sh("git add -A; quiet='git -c core.hooksPath=/dev/null'; $quiet commit -qm x; $quiet switch -q main");
    expect(repo.try("git switch -q stranger").stderr).toMatch(/^orch: [^\n]*`orch generate`[^\n]*\n$/);
    expect(repo.has("../ran")).toBe(false);
    repo.sh("orch generate");
    expect(repo.has("../ran")).toBe(true);
    expect(repo.try("git switch -q main && git switch -q stranger").stderr).toBe("");
  });

  test("in a file whose name the config computes", () => {
    const config = 'require(require("node:path").join(__dirname, "tools", "a" + ".cjs"));';
    const repo = initialisedRepo({ "orchestration.config.cjs": config, "tools/a.cjs": "" });
    repo
      .write({ "tools/a.cjs": required })
      .sh(
        "quiet='git -c core.hooksPath=/dev/null'; $quiet switch -qc stranger; $quiet commit -qam x; $quiet switch -q main",
      );
    expect(repo.try("touch orchestration.config.cjs; git switch -q stranger").stderr).toContain(
      "computes what it imports",
    );
    expect(repo.has("../ran")).toBe(false);
  });

  test("in a config for cosmiconfig itself", () => {
    const repo = initialisedRepo(SAMPLE).write({
      ".config/config.cjs": required,
      "orchestration.config.ts": "export default {};",
    });
    repo.sh("orch generate");
    expect(repo.has("../ran")).toBe(false);
  });
});
