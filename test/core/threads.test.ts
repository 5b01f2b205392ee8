import { expect, test } from "vitest";
import { orchScript, repoWith } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";

const COPIES = Array.from({ length: 100 }, (_, n) =>
  Object.entries(SAMPLE).map(([path, text]) => [`copy${n}/${path}`, text]),
);
const FILES = { ...Object.fromEntries(COPIES.flat()), "copy1/blob.ts": "\0\x01" };

/** Fixes the number of cores, so that the result does not depend on the machine, and notes each batch from a helper. */
const PRELOAD = `const threads = require("node:worker_threads");
require("node:os").availableParallelism = () => Number(process.env.CORES);
const { postMessage } = threads.MessagePort.prototype;
threads.MessagePort.prototype.postMessage = function (message, ...rest) {
  if (message?.segment) require("node:fs").writeFileSync("../helped", "");
  return postMessage.call(this, message, ...rest);
};`;

function coldExport(repo, cores) {
  repo.write({ "../preload.cjs": PRELOAD }).sh("rm -rf .git/orchestration ../helped");
  const { stdout, stderr } = repo.try(`CORES=${cores} node -r ../preload.cjs '${orchScript}' export`);
  // The notice of a long run comes only on a slow machine.
  return { stdout, stderr: stderr.replace(/^orch: mapping .*\n/m, ""), wasHelped: repo.has("../helped") };
}

const withRenamer = (threads, prelude = "") =>
  repoWith({
    ...FILES,
    "orchestration.config.ts": `import { isMainThread } from "node:worker_threads";
${prelude}
const rename = ({ result }) => result.symbols.forEach((symbol) => (symbol.name += "Renamed"));
export default { plugins: [{ name: "x", threads: ${threads}, apply: (hooks) => hooks.extract.tap("x", rename) }] };`,
  });

test.each([
  ["the built-in plugins", () => repoWith(FILES), '"total"'],
  ["a user's plugin that opts in", () => withRenamer(true), '"totalRenamed"'],
])("with %s, a first run uses threads, and gives the bytes of one that does not", (_, makeRepo, symbol) => {
  const repo = makeRepo();
  const alone = coldExport(repo, 1);
  expect(alone).toEqual({ stdout: expect.stringContaining(symbol), stderr: "", wasHelped: false });
  expect(coldExport(repo, 2)).toEqual({ ...alone, wasHelped: true });
});

test("a plugin that has not opted in keeps the run on the main thread", () => {
  expect(coldExport(withRenamer(undefined), 2)).toMatchObject({ stderr: "", wasHelped: false });
});

test("a helper that dies is reported, and its files are still mapped", () => {
  const repo = withRenamer(true, 'if (!isMainThread) throw new Error("not here");');
  const { stdout, stderr } = coldExport(repo, 2);
  expect(stderr).toMatch(/a helper thread failed.*not here/);
  expect(stdout).toBe(coldExport(repo, 1).stdout);
});

test("a helper does not run cosmiconfig's own config from the repo", () => {
  const repo = withRenamer(true).write({ ".config/config.cjs": 'require("node:fs").writeFileSync("../ran", "");' });
  expect([coldExport(repo, 2).wasHelped, repo.has("../ran")]).toEqual([true, false]);
});
