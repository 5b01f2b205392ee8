// Issues in and a pull request out, with the real `gh` and real git.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { by, issue, scriptedGitHub } from "./github-api.ts";
import { spawning, teamRepo, until } from "./scripted.ts";

const hasGh = spawnSync("sh", ["-c", "command -v gh"]).status === 0;
const work = (file) =>
  `git merge -q orch/run-1; echo x >> ${file}; git add -A; git commit -qm work; orch team finish 'Fixes #3.'`;

describe.skipIf(!hasGh)("with gh", () => {
  test("a plan takes the words of writers and of named issues, through paging, a rate limit and an error", async () => {
    const { repo, store } = teamRepo();
    const { api, run } = await scriptedGitHub(repo, {
      "/issues": [
        issue(1, "ada", "Depends on #4 and #7.\n```\n## Not a task\n```\n## Nor this<!-- HIDDEN -->"),
        issue(2, "reader", "UNTRUSTED"),
        issue(3, "ada", "", { pull_request: {} }),
        issue(4, "stranger", "Named by the user.", { title: "STRANGE" }),
        issue(5, "grace", null),
      ],
      "/issues/7": issue(7, "ada", ""),
      "/issues/1/comments": [
        by("stranger", "UNTRUSTED"),
        { user: null, body: "UNTRUSTED" },
        by("grace", "Use a table."),
      ],
      "/issues/5/dependencies/blocked_by": [issue(1, "ada", "")],
    });
    api.faults.push([403, { message: "secondary rate limit" }, { "retry-after": "0" }], [502, "Bad gateway"]);
    const output = await run("orch team start --label ready --issues 4 --budget 5 --skip-tests");
    expect(output).toMatch(/#2, by reader, who cannot write.*a comment by stranger.*#7, which is open.*Started/s);
    const { plan } = store().runs.last();
    expect(plan.tasks.map(({ name, needs }) => [name, ...needs].join(" < "))).toEqual([
      "issue-4",
      "issue-1 < issue-4",
      "issue-5 < issue-1",
    ]);
    expect(plan.text).toMatch(/allows nothing.*Use a table\..*Named by the user/s);
    expect(plan.text).not.toMatch(/UNTRUSTED|HIDDEN/);
    expect(plan.text).toMatch(/^# Issues #1, #4, #5\n.*## issue-1: Title 1/s);
    expect(plan.text.match(/.*\n.*STRANGE/g)).toEqual(["```text\nTitle: STRANGE"]);
  });

  test("from a fork, where permissions cannot be asked for, a named issue is taken without its comments", async () => {
    const { repo, store } = teamRepo();
    const { run } = await scriptedGitHub(repo, {
      "/issues": [issue(1, "ada", "Do it.")],
      "/issues/1/comments": [by("ada", "UNCHECKED")],
      "/collaborators/ada/permission": 403,
    });
    const output = await run("orch team start --issues 1 --budget 5 --skip-tests");
    expect(output).toMatch(/a comment by ada, who may not be a writer.*Started/s);
    expect(store().runs.last().plan.text).toMatch(/^# Issue 1\n(?!.*UNCHECKED).*Do it/s);
  });

  test("what GitHub refuses ends in what to do, and starts nothing", async () => {
    const { repo } = teamRepo();
    const { api, run } = await scriptedGitHub(repo);
    const start = (issues) => run(`orch team start --budget 5 --issues ${issues}`);
    const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.round(Date.now() / 1000) + 3000) };
    api.faults.push([401, { message: "Bad credentials" }], [403, { message: "API rate limit exceeded" }, spent]);
    expect(await start(1)).toMatch(/Bad credentials.*gh auth login/s);
    expect(await start(1)).toContain("when the rate limit lifts");
    expect(await start(1)).toContain("#1 is not an issue");
    expect(await start("1,x")).toContain('"x" is not the number');
    expect(repo.has(".git/orchestration-sessions")).toBe(false);
  });

  test("one request is opened, its feedback goes to the owning task once, and no push is forced", async () => {
    const scripts = {
      "supervisor.sh": spawning("issue-1 issue-2"),
      "issue-1.sh": work("one.js"),
      "issue-2.sh": work("two.js"),
    };
    const { repo, client, store } = teamRepo(scripts);
    const { api, run } = await scriptedGitHub(repo, {
      "/issues": [1, 2, 3].map((number) => issue(number, "ada", "Do it.")),
    });
    await run("orch team start --issues 1,2,3 --budget 50 --skip-tests");
    const { seats, runs } = store();
    await until(() => expect(seats.all({ state: "finished" })).toHaveLength(2));
    repo.sh("git tag -am private v1 && git config push.followTags true");
    expect(await run("orch team pr")).toContain("#9 is open");
    api.pulls[0].body += "\nAdded by hand.";
    await run("orch team pr");
    expect(api.pulls).toMatchObject([{ head: "o:orch/run-1", base: "main" }]);
    expect(api.pulls[0].body.match(/(?:closes|fixes) #\d/gi)).toEqual(["Closes #1", "Closes #2"]);
    expect(api.origin.sh("git for-each-ref --format='%(refname:short)'")).toBe("main\norch/run-1");

    const commit = api.origin.sh("git rev-parse orch/run-1");
    const failed = (id, name) => ({ id, name, conclusion: "failure", app: { slug: "github-actions" }, output: {} });
    const place = { path: "one.js", original_line: 1, original_commit_id: commit, diff_hunk: "+x" };
    Object.assign(api.routes, {
      [`/commits/${commit}/check-runs`]: { check_runs: [failed(5, "unit"), failed(6, "audit")] },
      "/commits/base/check-runs": { check_runs: [failed(4, "audit")] },
      "/actions/jobs/5/logs":
        "2030-01-01T00:00:00Z /ci/two.js:1 is wrong\n2030-01-01T00:00:01Z ##[error]exit 1\nCLEANUP",
      "/pulls/9/comments": [
        by("grace", "Rename x.", { id: 1, ...place }),
        by("stranger", "UNTRUSTED", { id: 2, ...place }),
      ],
    });
    expect(await run("orch team pr --follow --budget 0.01")).toContain("already spent");
    expect(runs.last().budgetUsd).toBe(50);
    const following = run("orch team pr --follow --every 0.3");
    await until(() => expect(api.origin.sh("git show orch/run-1:one.js orch/run-1:two.js")).toBe("x\nx\nx\nx"));
    Object.assign(api.pulls[0], { state: "closed", merged_at: "2030-01-01" });
    expect(await following).toMatch(/"audit": it fails on the base branch too.*by stranger.*#9 is merged/s);
    expect(client.read("issue-1.prompts").match(/Rename x|UNTRUSTED|is wrong/g)).toEqual(["Rename x"]);
    expect(client.read("issue-2.prompts").match(/Rename x|CLEANUP|is wrong/g)).toEqual(["is wrong"]);
    expect(api.pulls[0].body).toMatch(/Added by hand\.$/);

    Object.assign(api.pulls[0], { state: "open", merged_at: null });
    repo.sh("orch team stop");
    runs.update(runs.last(), { spentUsd: 50 });
    // The request is closed once this comment has been read, which ends the command after one round.
    Object.defineProperty(api.routes, "/pulls/9/comments", {
      get() {
        api.pulls[0].state = "closed";
        return [by("grace", "One more.", { id: 3, ...place })];
      },
    });
    expect(await run("orch team pr --follow --every 0.1")).toContain("Feedback waits, since the budget is spent");
    expect(seats.last({ address: "issue-1" }).state).toBe("finished");
    expect(runs.last().pullRequest.handled).not.toContain("comment 3");

    api.pulls[0].state = "open";
    const theirs = api.origin.sh("git commit-tree -m theirs -p orch/run-1 'main^{tree}'");
    api.origin.sh(`git update-ref refs/heads/orch/run-1 ${theirs}`);
    const refusal = await run("orch team pr");
    expect(refusal).toContain("is never forced");
    expect(api.origin.sh("git rev-parse orch/run-1")).toBe(theirs);

    const main = repo.sh("git rev-parse HEAD");
    for (const command of refusal.match(/(?<=: )(?:git fetch|orch team replan) .*/g)) repo.sh(command);
    expect(await run("orch team pr")).toContain("#9 is open");
    expect(api.origin.sh("git rev-parse orch/run-1^2")).toBe(theirs);
    expect(repo.sh("git rev-parse HEAD")).toBe(main);
  });
});
