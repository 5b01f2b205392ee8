import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "orch-bench-")));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
fs.symlinkSync(path.resolve(import.meta.dirname, "../../dist/bin/orch.cjs"), path.join(scratch, "orch"));

const identity = { NAME: "Bench", EMAIL: "bench@example.com" };
export const environment = { PATH: scratch + path.delimiter + process.env.PATH, HOME: scratch };
for (const [key, value] of Object.entries(identity)) {
  Object.assign(environment, { [`GIT_AUTHOR_${key}`]: value, [`GIT_COMMITTER_${key}`]: value });
}

export function sh(cwd, command, env = environment) {
  return execFileSync("bash", ["-ec", command], { cwd, env, encoding: "utf8", stdio: "pipe", maxBuffer: 1e9 }).trim();
}

/** Wall time. With CLOCK=cpu it is the CPU time of all threads and processes, which a busy machine changes less. */
export function milliseconds(cwd, command) {
  if (process.env.CLOCK === "cpu") {
    const ofChildren = sh(cwd, `{ ${command}\n} >/dev/null; times`).split("\n")[1];
    return [...ofChildren.matchAll(/(\d+)m([\d.]+)s/g)].reduce((sum, [, m, s]) => sum + m * 60_000 + s * 1000, 0);
  }
  const start = performance.now();
  sh(cwd, command);
  return performance.now() - start;
}

export const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const DECLARATIONS = { ".py": "def NAME(): pass", ".cs": "public class NAME {}" };

/** Milliseconds that the hooks add to a commit which declares one more symbol: in this file, or in a new one beside it. */
export function commitCost(repo, file, { addsFile = false } = {}) {
  // Git reads every file again while the index is no newer than they are.
  sh(repo, "git config gc.auto 0 && orch init && sleep 1 && git add -A && git commit -qm setup --allow-empty");
  const { dir, ext } = path.parse(file);
  const prefix = addsFile ? "New" : "";
  const commit = (name, options) => {
    const declaration = DECLARATIONS[ext] ?? "export function NAME() {}";
    const target = addsFile ? path.join(dir, name + ext) : file;
    fs.appendFileSync(path.join(repo, target), `\n${declaration.replace("NAME", name)}\n`);
    sh(repo, "git add -A");
    return milliseconds(repo, `git ${options} commit -qm ${name}`);
  };
  const costs = Array.from({ length: 9 }, (_, round) => {
    const bare = commit(`${prefix}Bare${round}`, "-c core.hooksPath=/dev/null");
    sh(repo, "orch generate");
    return commit(`${prefix}Hooked${round}`, "") - bare;
  });
  sh(repo, `grep -q ^${prefix}Hooked8 .orchestration/symbols.md`);
  return median(costs);
}
