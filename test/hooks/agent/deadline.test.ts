import { expect, test } from "vitest";
import { Agent, injected } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";

const CONFIG = `export default { plugins: [{ name: "stuck", apply(hooks) {
  hooks.prompt.tapPromise("stuck", async ({ text, say, sayIfLate }) => {
    say("SAID_MARK");
    sayIfLate("LATE_MARK");
    if (text.includes("waits")) await new Promise(() => {});
    while (text.includes("spins"));
  });
} }] };`;

test("a hook that waits or spins for ever sends what it has, and only then what was kept for that case", async () => {
  const repo = initialisedRepo({ "orchestration.config.ts": CONFIG, "a.ts": "export const a = 1;\n" });
  const fire = (prompt) => new Agent(repo).fireAsync("UserPromptSubmit", { prompt });
  const [waits, spins, ends] = await Promise.all(["fix what waits", "fix what spins", "fix what ends"].map(fire));
  for (const late of [waits, spins]) {
    expect(injected(late)).toMatch(/Workflow: bugfix.*SAID_MARK\n\nLATE_MARK$/s);
    expect(late.systemMessage).toContain("ran out of time");
  }
  expect(injected(ends)).toMatch(/SAID_MARK$/);
});
