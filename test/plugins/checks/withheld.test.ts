import { expect, test } from "vitest";
import { repoWith } from "../../support/repo.ts";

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
