import { expect, test } from "vitest";
import { initialisedRepo, repoWith } from "../support/repo.ts";

const skippedIn = (repo) => repo.json("orch status --json").skipped;
const crashes = (path) => ({ path, reason: expect.stringContaining("crashes the parser") });

test("files that overflow the native parser cost only themselves, until they change", () => {
  const repo = repoWith({
    "chain.js": `if (x) a(), b();\n${"else if (x) a(), b();\n".repeat(30_000)}`,
    // To the scanner this is a comment inside a regular expression's brackets, and to the parser it is code.
    "hidden.js": `if (x) {} /[/*]/;\nx = ${"[\n".repeat(40_000)}${"]\n".repeat(40_000)}/* */`,
    "long.js": `export const table = [\n${"1,\n".repeat(10_000)}];`,
  });
  repo.sh("orch generate");
  expect(skippedIn(repo)).toEqual([crashes("chain.js"), crashes("hidden.js")]);
  expect(repo.map()).toMatch(/^table /m);
  repo.write({ "chain.js": "export function pick() {}" }).sh("orch generate");
  expect(repo.map()).toMatch(/^pick /m);
});

const dyingConfig = (signal) => `import { defineLanguage } from "orchestration-kit";
export default { plugins: [defineLanguage({ name: "x", files: ["*.x"], extract({ text }) {
  if (text === "fatal" && !process.env.SPARE) process.kill(process.pid, "${signal}");
  return { symbols: [{ name: text, kind: "word", line: 1 }] };
} })] };`;

test("a crash that nothing foresaw is found by the next run, so the commit is still mapped", () => {
  const repo = initialisedRepo({ "orchestration.config.ts": dyingConfig("SIGSEGV") });
  repo.write({ "a.x": "fatal", "b.x": "fine" }).sh("ulimit -c 0; git add -A && git commit -qm x");
  expect(repo.map()).toMatch(/^fine /m);
  expect(skippedIn(repo)).toEqual([crashes("a.x")]);
});

test("a run that is killed does not get its file skipped", () => {
  const repo = repoWith({ "orchestration.config.ts": dyingConfig("SIGKILL"), "a.x": "fatal" });
  repo.sh("! orch generate; SPARE=1 orch generate");
  expect(repo.map()).toMatch(/^fatal /m);
});

test("a large untracked file is read once, and again when it changes", () => {
  const spy = `const fs = require("fs"), { readFileSync } = fs;
fs.readFileSync = (file, ...rest) => (/bundle/.test(file) && fs.writeSync(2, "read "), readFileSync(file, ...rest));`;
  const repo = initialisedRepo({ "a.ts": "" }).write({ "bundle.js": "var a=1;".repeat(9000), "../spy.cjs": spy });
  const reads = () => repo.try("sleep 0.05; NODE_OPTIONS='-r ../spy.cjs' orch export").stderr;
  expect([reads(), reads()]).toEqual([expect.stringContaining("read"), ""]);
  repo.write({ "bundle.js": `export const mended = 1;\n${"//\n".repeat(9000)}` }).sh("orch generate");
  expect(repo.map()).toMatch(/^mended /m);
});
