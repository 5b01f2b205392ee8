import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../../support/repo.ts";

test("an agent gets the verdict on a file that it may not read, and none of its imports", () => {
  const settings = JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } });
  const repo = repoWith({ ".claude/settings.json": settings, "private/a.ts": "", "b.ts": "" });
  repo.write({ "private/a.ts": 'import "./merger-plans.ts";', "b.ts": 'import "./gone.ts";' });
  expect(repo.try("orch check").stdout).toContain("merger-plans");
  for (const flags of ["", "--json"]) {
    const { status, stdout } = repo.try(`CLAUDECODE=1 orch check ${flags}`);
    expect(status).toBe(1);
    expect(stdout).toMatch(/gone\.ts.*private\/a\.ts/s);
    expect(stdout).not.toContain("merger-plans");
  }
});

test("a commit's refusal tells an agent none of those imports, and the copy that it publishes stays whole", () => {
  const repo = initialisedRepo({
    ".claude/settings.json": JSON.stringify({ permissions: { deny: ["Read(./private/**)"] } }),
    "orchestration.config.json": JSON.stringify({ options: { checks: {}, publish: {} } }),
  });
  repo.write({ "private/a.ts": 'import "./merger-plans.ts";', "b.ts": 'import "./gone.ts";' });
  expect(repo.try("git add -A && git commit -m work").stderr).toContain("merger-plans");
  const { status, stderr } = repo.try("CLAUDECODE=1 git commit -m work");
  expect(status).toBe(1);
  expect(stderr).toMatch(/gone\.ts.*private\/a\.ts/s);
  expect(stderr).not.toContain("merger-plans");

  repo.write({ "private/a.ts": "export function rate() {}", "b.ts": "" });
  expect(repo.sh("CLAUDECODE=1 git commit -qam work && git grep rate HEAD -- docs/maps")).toContain("private/a.ts");
});
