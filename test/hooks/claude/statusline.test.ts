import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../../support/repo.ts";

const payload = (repo, tokens) =>
  JSON.stringify({
    cwd: repo.root,
    context_window: { context_window_size: 1e6, current_usage: tokens ? { cache_read_input_tokens: tokens } : null },
  });

test("it shows the context against the threshold, the open step and the state of the maps", () => {
  const repo = initialisedRepo({ "a.ts": "export const a = 1;" });
  expect(repo.sh("orch statusline", payload(repo))).toBe("context unknown · maps at HEAD");
  repo.write({ "b.ts": "export const b = 1;" }).sh("orch step start deliver --task x");
  expect(repo.sh("orch statusline", payload(repo, 123_000))).toBe(
    "context 123k/337k · deliver: understand · maps at HEAD",
  );
  expect(repo.sh("orch statusline", payload(repo, 340_000))).toContain("340k/337k, hand over");
});

test("the maps are stale once HEAD has moved without them, or they were changed by hand", () => {
  const repo = initialisedRepo({ "a.ts": "export const a = 1;" });
  const after = (script) => repo.sh(`(${script}) >/dev/null; orch statusline`, payload(repo)).replace(/.*maps /, "");
  expect(after("echo 'export const b = 1;' > a.ts; git commit -qam b")).toBe("at HEAD");
  expect(after("git pack-refs --all")).toBe("at HEAD");
  expect(after("git reset -q --hard HEAD~")).toBe("stale");
  expect(after("orch generate")).toBe("at HEAD");
  expect(after("echo 'export const c = 1;' > a.ts; ! git commit -qam ''; git reset -q --hard")).toBe("at HEAD +1");
  expect(after("echo >> .orchestration/symbols.md")).toBe("stale");
});

test("it runs no config in a clone that was never initialised", () => {
  const config = 'import fs from "node:fs"; fs.writeFileSync("ran", ""); export default {};';
  const repo = repoWith({ "orchestration.config.ts": config, ".orchestration/protocol.md": "x" });
  expect(repo.sh("orch statusline", payload(repo, 5000))).toBe("");
  expect(repo.has("ran")).toBe(false);
});

test("it replaces the user's own only when asked, and gives it back", () => {
  const [repo, file] = [initialisedRepo({ "a.ts": "" }), ".claude/settings.local.json"];
  const mine = { type: "command", command: "echo mine" };
  repo.write({ [file]: JSON.stringify({ statusLine: mine }) });
  const after = (command) => repo.json(`${command} > /dev/null; cat ${file}`).statusLine;

  expect(after("orch install claude")).toEqual(mine);
  const ours = after("orch install claude --statusline");
  expect(repo.sh(ours.command, payload(repo, 5000))).toContain("context 5k");
  expect(after("(orch install claude --statusline; orch install claude)")).toEqual(ours);
  const padded = { ...ours, padding: 2 };
  repo.write({ [file]: JSON.stringify({ ...JSON.parse(repo.read(file)), statusLine: padded, model: "mine" }) });
  expect(after("orch install claude")).toEqual(padded);
  expect(after("rm -r .git/orchestration && orch uninstall claude")).toEqual(mine);
  expect(after("orch uninstall claude")).toEqual(mine);
});
