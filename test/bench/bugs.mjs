// Does a real bug report, pasted whole, lead to the code that its fix changed? The reports and their fixes are those of
// SWE-bench Verified (Jimenez et al., 2024, https://www.swebench.com), as a JSON array of its rows.
// Usage: node test/bench/bugs.mjs SWE_BENCH.json REPO_WITH_HISTORY…   Needs a build. SHOW=1 prints each report's result.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratch, sh } from "./harness.mjs";

const [data, ...origins] = process.argv.slice(2);
if (origins.length === 0) throw new Error("Name the data and a repo: node test/bench/bugs.mjs SWE_BENCH.json REPO…");
const MAX_REPORT = 20_000;
const env = { PATH: `${scratch}${path.delimiter}${process.env.PATH}`, HOME: scratch };
// Neighbouring numbers are neighbouring commits, so that few files have to be mapped again.
const byNumber = (a, b) => a.instance_id.localeCompare(b.instance_id, "en", { numeric: true });
const reports = JSON.parse(fs.readFileSync(data, "utf8")).sort(byNumber);

/** By file: the old lines that a patch removes or adds something after, unless only blank lines or imports change. */
function linesFixed(patch) {
  const fixed = new Map();
  for (const section of patch.split(/^--- a\//m).slice(1)) {
    const [file, , ...rows] = section.split("\n");
    const lines = [];
    let current = 0;
    let lastWritten = 0;
    for (const row of rows) {
      if (row.startsWith("diff ")) break;
      const start = /^@@ -(\d+)/.exec(row)?.[1];
      const code = row.slice(1).trim();
      if (start) current = lastWritten = Number(start) - 1;
      else if (row.startsWith(" ") || row.startsWith("-")) {
        current++;
        if (code) lastWritten = current;
      }
      if (/^[+-]/.test(row) && code && !/^(?:from \S+ )?import /.test(code)) lines.push(lastWritten);
    }
    fixed.set(file, lines);
  }
  return fixed;
}

function judge(repo, report) {
  const REPORT = report.problem_statement.slice(0, MAX_REPORT);
  const ask = (command) => JSON.parse(sh(repo, `orch ${command} --json -- "$REPORT"`, { ...env, REPORT }));
  const fixed = linesFixed(report.patch ?? report.golden_patch);
  const holdsFix = (range) => fixed.get(range.path)?.some((line) => line >= range.line && line <= range.endLine);
  const { hits } = ask("find --budget 1500");
  const files = [...new Set(hits.map((hit) => hit.path))];
  const functions = hits.filter(({ name, signature }) => name && !/\bclass /.test(signature));
  return {
    "file first": fixed.has(files[0]),
    "file in 5": files.slice(0, 5).some((file) => fixed.has(file)),
    "function in 10": functions.slice(0, 10).some(holdsFix),
    "fix shown": ask("context --budget 4000").excerpts.some(holdsFix),
  };
}

const results = [];
for (const [at, origin] of origins.entries()) {
  const repo = path.join(scratch, `repo${at}`);
  const git = (...words) => spawnSync("git", words, { cwd: repo, env });
  sh(scratch, `git clone -q --shared --no-checkout "$ORIGIN" repo${at}`, { ...env, ORIGIN: path.resolve(origin) });
  git("sparse-checkout", "set", "--no-cone", "*.py", "*.js", "pyproject.toml", "setup.cfg");
  for (const report of reports) {
    // A report of another repo has a commit that this one lacks.
    if (git("checkout", "-qf", report.base_commit).status !== 0) continue;
    results.push(judge(repo, report));
    if (process.env.SHOW) console.log(report.instance_id, ...Object.values(results.at(-1)).map(Number));
  }
}
if (results.length === 0) throw new Error("No report is about these repos. Are they clones with their history?");
const share = (name) => Math.round((100 * results.filter((result) => result[name]).length) / results.length);
const shares = Object.keys(results[0]).map((name) => `${name} ${share(name)}%`);
console.log(`${results.length} reports: ${shares.join(", ")}`);
