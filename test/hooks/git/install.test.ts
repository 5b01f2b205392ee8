import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { checkout, initialisedRepo, repoWith } from "../../support/repo.ts";
import { commitWith, expectMapsOfHead, SAMPLE } from "../../support/sample.ts";

const hookFiles = (repo) => repo.sh("cd .git && find hooks* -not -name '*.sample' -type f -exec cksum {} + | sort");
/** `.ci/run` installs the other hook managers. */
const isInstalled = (program) => repoWith({}).try(`command -v ${program}`).status === 0;
const LOGGING = '#!/usr/bin/env bash\necho "${0##*/}" >> ../log\nexec test ! -e ../veto\n';

test("a second init changes nothing", () => {
  const repo = initialisedRepo(SAMPLE);
  const before = hookFiles(repo);
  repo.sh("orch init");
  expect(hookFiles(repo)).toBe(before);
  expect(repo.sh("git status --porcelain")).toBe("");
});

test("an existing hook runs first, can still refuse, and comes back whole on uninstall", () => {
  const repo = repoWith(SAMPLE).write({ ".git/hooks/pre-commit": LOGGING });
  repo.sh("chmod +x .git/hooks/pre-commit");
  const before = hookFiles(repo);
  repo.sh(`orch init && ${commitWith("added")}`);
  expect(repo.read("../log")).toBe("pre-commit\n");
  expectMapsOfHead(repo, "added");
  expect(repo.try("touch ../veto && git commit -qm x --allow-empty").status).toBe(1);

  repo.sh("orch uninstall git");
  expect(hookFiles(repo)).toBe(before);
  expect(repo.sh("orch status")).toContain("git hooks are not installed");
});

test("a hooks folder that others share is not edited, and the printed lines work", () => {
  const repo = repoWith({ ...SAMPLE, "githooks/README": "" });
  const printed = repo.sh("git config core.hooksPath githooks && orch init");
  expect(repo.sh("ls githooks")).toBe("README");
  for (const [, file, line] of printed.matchAll(/^(githooks\/[\w-]+):\n {2}(.*)$/gm))
    repo.write({ [file]: `#!/bin/sh\n${line}\n` });
  repo.sh(`chmod +x githooks/p* && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added");
  expect(repo.sh("orch status")).toContain("ok git hooks run through githooks");
});

describe("husky", () => {
  test("--husky sets it up for the team, keeps the earlier hooks running, and uninstall undoes it", () => {
    const manifest = '{\n\t"name": "app"\n}\n';
    const repo = repoWith({ ...SAMPLE, "package.json": manifest }).write({ ".git/hooks/commit-msg": LOGGING });
    repo.sh(`chmod +x .git/hooks/commit-msg && orch init --husky && ${commitWith("added")}`);
    expectMapsOfHead(repo, "added");
    expect(repo.read("../log")).toBe("commit-msg\n");
    expect(JSON.parse(repo.read("package.json"))).toMatchObject({ scripts: { prepare: "husky" } });
    expect(repo.sh("git ls-files .husky")).toContain(".husky/orchestration.sh");
    expect(repo.try("git grep -l '/tmp\\|/usr' HEAD -- .husky")).toMatchObject({ status: 1, stdout: "" });

    repo.sh("orch uninstall git");
    expect(repo.try("git config core.hooksPath").status).toBe(1);
    expect(repo.has(".husky")).toBe(false);
    expect(repo.read("package.json")).toBe(manifest);
  });

  test("its files work with CRLF line ends, which git is also told not to give them", () => {
    const repo = repoWith(SAMPLE).write({ ".git/hooks/pre-push": "#!/bin/sh\ncat >> ../log\n" });
    repo.write({ ".husky/pre-push": "cat >> ../log # mine\n" });
    repo.sh(`chmod +x .git/hooks/pre-push && orch init --husky && ${commitWith("first")}`);
    expect(repo.sh("git clone -qc core.autocrlf=true . ../mate; cat ../mate/.husky/*")).not.toContain("\r");
    for (const name of repo.sh("git ls-files .husky").split("\n"))
      repo.write({ [name]: repo.read(name).replaceAll("\n", "\r\n") });
    repo.sh(`${commitWith("added")} && git push -q ../mate main:pushed`);
    expectMapsOfHead(repo, "added");
    expect(repo.read("../log")).toMatch(/^(refs\/heads\/main .*\n)\1$/);
  });

  test("status runs the hooks as far as orch, and none of the user's commands", () => {
    const repo = repoWith({ ...SAMPLE, ".husky/pre-commit": "echo lint >> ../log\n" });
    expect(repo.sh("orch init --husky && orch status")).toContain("ok git hooks run through husky");
    repo.at(repo.env.HOME).write({ ".config/husky/init.sh": "export HUSKY=0\n" });
    expect(repo.sh("orch status")).toMatch(/^!! git hooks.*does not reach orch/m);
    expect(repo.has("../log")).toBe(false);
  });

  test("a husky that is there is joined, and its commands run once and can refuse", () => {
    const own = "echo lint >> ../log\ntest ! -e ../veto\n";
    const repo = repoWith({ ...SAMPLE, ".husky/pre-commit": own });
    repo.sh(`node '${import.meta.dirname}/../../../node_modules/husky/bin.js' && orch init && ${commitWith("added")}`);
    expectMapsOfHead(repo, "added");
    expect(repo.read("../log")).toBe("lint\n");
    expect(repo.try("touch ../veto && git commit -qm x --allow-empty").status).toBe(1);
    repo.sh("orch uninstall git");
    expect(repo.sh("ls .husky")).toBe("_\npre-commit");
    expect(repo.read(".husky/pre-commit")).toBe(own);
  });
});

describe.runIf(isInstalled("lefthook"))("lefthook", () => {
  const config = "pre-commit:\n  commands:\n    lint:\n      run: echo lint >> ../log\n";

  test("is joined through its local config, which survives its reinstall", () => {
    const repo = repoWith({ ...SAMPLE, "lefthook.yml": config });
    repo.sh(`lefthook install && orch init && lefthook install --force && ${commitWith("added")}`);
    expectMapsOfHead(repo, "added");
    expect(repo.read("../log")).toBe("lint\n");
    expect(repo.sh("orch status")).not.toContain("!!");
    repo.sh("orch uninstall git");
    expect(repo.has("lefthook-local.yml")).toBe(false);
  });

  test("commit checks hold in worktrees, made before init or after", () => {
    const managed = `${config}post-checkout:\n  commands:\n    hello:\n      run: "true"\n`;
    const repo = repoWith({ ...SAMPLE, "lefthook.yml": managed, ".orchestrationrc": "options: { checks: {} }" });
    repo.sh("lefthook install && git worktree add -q ../before && orch init && git worktree add -q ../after");
    for (const side of [repo.at("../before"), repo.at("../after")])
      expect(side.write({ "x.ts": 'import "./gone";' }).try("git add -A; git commit -m x").stderr).toContain(
        "unresolved",
      );
    repo.sh("orch uninstall git");
    expect(repo.sh("git worktree list | cut -d' ' -f1 | xargs ls; ls .git/hooks")).not.toMatch(/-local|index-change/);
  });

  test("is joined in the folder that husky left, and status notices a commit that skipped it", () => {
    const repo = repoWith({ ...SAMPLE, "lefthook.yml": config.replace("pre-commit", "post-commit") });
    repo.sh(`node '${checkout}/node_modules/husky/bin.js'; lefthook install -f; orch init; ${commitWith("added")}`);
    expectMapsOfHead(repo, "added");
    expect(repo.sh("orch status")).toContain("ok git hooks (post-commit) run through lefthook");
    expect(repo.sh("sleep 1; LEFTHOOK=0 git commit -qm x --allow-empty; orch status")).toMatch(/^!!.*did not run/m);
  });

  test("a local config of the user's own is left alone, and the lines to add are printed", () => {
    const repo = repoWith({ ...SAMPLE, "lefthook.yml": config, "lefthook-local.yml": "colors: false\n" });
    expect(repo.sh("lefthook install && orch init")).toMatch(/Add this to lefthook-local\.yml:\npre-commit:/);
    expect(repo.read("lefthook-local.yml")).toBe("colors: false\n");
  });
});

test.runIf(isInstalled("pre-commit"))("the pre-commit framework keeps running, and a reinstall keeps us", () => {
  const hook =
    "{ id: lint, name: lint, language: system, always_run: true, entry: \"sh -c 'echo lint >> ../log'\", pass_filenames: false }";
  const repo = repoWith({ ...SAMPLE, ".pre-commit-config.yaml": `repos:\n  - repo: local\n    hooks: [${hook}]\n` });
  repo.sh(`pre-commit install && orch init && pre-commit install && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added");
  expect(repo.read("../log")).toBe("lint\n");
  expect(repo.sh("orch status")).not.toContain("!!");
});

test("a Node that has moved does not stop a commit, and status says how to mend it", () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh(
    `sed -i.old "s|^orch_node=.*|orch_node='/gone/node'|" .git/hooks/p*-commit .git/orchestration/hooks/paths.sh`,
  );
  repo.sh(commitWith("added"));
  expectMapsOfHead(repo, "added");
  expect(repo.sh("orch status")).toMatch(/\/gone\/node, which is gone\. Run `orch init`/);
});

test.runIf(isInstalled("simple-git-hooks"))("what init prints for simple-git-hooks outlasts its reinstall", () => {
  const repo = repoWith({ ...SAMPLE, "package.json": '{ "simple-git-hooks": { "pre-push": "true" } }' });
  const entries = repo.sh("orch init").match(/^ {2}".*(?=,$)/gm);
  expect(repo.sh("orch status")).toMatch(/^!! git hooks are deleted by simple-git-hooks/m);
  repo.write({ "package.json": `{ "simple-git-hooks": {\n${entries.join(",\n")} } }` });
  repo.sh(`simple-git-hooks && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added");
  expect(repo.sh("orch status")).not.toContain("!!");
});

test("under pnpm's layout the hooks follow an upgrade", () => {
  const repo = repoWith({ ...SAMPLE, ".gitignore": "node_modules\n" });
  const install = (version) => {
    const modules = `.pnpm/orchestration-kit@${version}/node_modules`;
    const home = repo.at(`node_modules/${modules}/orchestration-kit`);
    home.write({ "package.json": JSON.stringify({ version }) });
    fs.cpSync(`${checkout}/dist`, home.path("dist"), {
      recursive: true,
      filter: (file) => !file.endsWith("dist/cache"),
    });
    fs.symlinkSync(`${checkout}/node_modules`, home.path("node_modules"));
    repo.sh(`ln -sfn ${modules}/orchestration-kit node_modules/orchestration-kit`);
  };
  install("1.0.0");
  repo.sh("node node_modules/orchestration-kit/dist/bin/orch.cjs init");
  install("2.0.0");
  expect(repo.sh("orch status")).toContain("they run version 2.0.0");
});
