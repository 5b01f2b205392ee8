// What `team pr` lets leave the machine, and whom `--follow` gives work.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { by, scriptedGitHub } from "./github-api.ts";
import { spawning, teamRepo, testedBy, until } from "./scripted.ts";

const hasGh = spawnSync("sh", ["-c", "command -v gh"]).status === 0;

/** A run whose one task is merged. `before` runs once the remote has main. */
async function mergedRun({ before = "true", ask = "" } = {}) {
  const deliver = "touch one.js; git add -A; git commit -qm work; orch team finish 'Fixes #3 with a1b2c3d4.'";
  const scripts = {
    "supervisor.sh": spawning("one"),
    "one.sh": `if mkdir "$notes/one"; then ${deliver}; fi`,
    ...(ask && { "coordinator.sh": `mkdir "$notes/asked" && orch team ask '${ask}'`, "supervisor.sh": "true" }),
  };
  const { repo, client, store } = teamRepo(scripts, "# Fix #7\n## one", { files: testedBy("test ! -e bad") });
  const { api, run } = await scriptedGitHub(repo);
  repo.sh(`${before} && orch team start plan.md --budget 50 --skip-tests`);
  const { seats, runs, questions, mail } = store();
  if (ask) {
    repo.sh("orch team send coordinator hello");
    await until(() => expect(questions.all({ state: "parked" })).toHaveLength(1));
    repo.sh("orch team answer Q1 'Take a1b2c3d4 for now.' && orch team spawn one");
  }
  await until(() => expect(seats.last({ address: "one" })?.state).toBe("finished"));
  await until(() => expect(runs.last().merger).toBe(null));
  const pushed = () => api.origin.sh("git for-each-ref --format='%(refname:short)' refs/heads/orch");
  return { repo, client, api, run, seats, runs, mail, pushed };
}

describe.skipIf(!hasGh)("with gh", () => {
  test("a dry run sends nothing, and what is sent holds no secret and closes no issue", async () => {
    const { api, run, pushed } = await mergedRun({ ask: "Which API key?" });
    const preview = await run("orch team pr --dry-run");
    expect([pushed(), api.pulls]).toEqual(["", []]);
    await run("orch team pr");
    const [{ title, body }] = api.pulls;
    expect(preview).toContain(body);
    expect(title).toBe("Fix issue #7");
    expect(body).toContain("Take … for now.");
    expect(body + api.origin.sh("git log orch/run-1")).not.toMatch(/a1b2c3d4|Fixes #3/);
  });

  test("the user's unpushed commits need a flag, under the base and after a replan", async () => {
    const { repo, api, run, pushed } = await mergedRun({ before: "git commit -qm PRIVATE --allow-empty" });
    expect(await run("orch team pr")).toMatch(/made them:\n +\w+ PRIVATE\n?[^\n]*--with-unpushed/);
    expect(pushed()).toBe("");
    expect(await run("orch team pr --with-unpushed")).toContain("#9 is open");
    repo.sh("git commit -qm LATER --allow-empty && orch team replan");
    expect((await run("orch team pr")).match(/PRIVATE|LATER/g)).toEqual(["LATER"]);
    expect(api.origin.sh("git log orch/run-1")).not.toContain("LATER");
  });

  test("a commit by hand is pushed only once it has passed the tests", async () => {
    const { repo, api, run, pushed } = await mergedRun();
    const byHand = (change) =>
      repo.sh(`git switch -q orch/run-1 && ${change} && git add -A && git commit -qm hand && git switch -q main`);
    byHand("touch bad");
    expect(repo.try("orch team replan").stderr).toContain("could not be merged");
    expect(await run("orch team pr --with-unpushed")).toMatch(/changed by hand.*replan --merge orch\/run-1/s);
    expect(pushed()).toBe("");
    byHand("rm bad");
    repo.sh("orch team replan --merge orch/run-1");
    await run("orch team pr --with-unpushed");
    expect(api.pulls[0].body).toContain(`at ${api.origin.sh("git rev-parse --short=7 orch/run-1")}`);
  });

  test("a name that another run has on the remote is left to it, also on a second attempt", async () => {
    const { api, run, runs, pushed } = await mergedRun({ before: "git push -q origin main:refs/heads/orch/run-1" });
    const head = `orch/run-1-${runs.last().tip.slice(0, 7)}`;
    api.routes["/pulls"] = 404;
    await run("orch team pr");
    delete api.routes["/pulls"];
    await run("orch team pr");
    expect(api.pulls).toMatchObject([{ head: `o:${head}` }]);
    expect(pushed()).toBe(`orch/run-1\n${head}`);
    expect(api.origin.sh("git rev-parse orch/run-1")).toBe(runs.last().base);
  });

  test("following passes over unchecked authors, reopens no cancelled task, and ends with its run", async () => {
    const { repo, api, run, seats, runs, mail } = await mergedRun();
    repo.sh("orch team reopen one More. && orch team cancel one");
    const place = { path: "one.js", original_line: 1, original_commit_id: runs.last().tip, diff_hunk: "+x" };
    const comments = [by("ada", "UNCHECKED", { id: 1, ...place }), by("grace", "Nice, thanks!", { id: 2, ...place })];
    Object.assign(api.routes, { "/pulls/9/comments": comments, "/collaborators/ada/permission": 403 });
    const following = run("orch team pr --follow --every 0.2");
    await until(() => expect(runs.last().pullRequest?.handled).toEqual(["comment 2"]));
    expect(seats.last({ address: "one" }).state).toBe("cancelled");
    expect(mail.all({ to: "supervisor" }).map(({ text }) => text)).toContainEqual(
      expect.stringMatching(/one, which was cancelled.*Nice, thanks!/s),
    );

    repo.sh("orch team stop && orch team start plan.md --budget 5 --skip-tests --replace");
    comments.push(by("grace", "Too late.", { id: 3, ...place }));
    expect(await following).toMatch(/by ada.*may not be a writer.*a later run has been started/s);
    expect(runs.last({ id: 1 }).pullRequest.handled).toEqual(["comment 2"]);
  });
});
