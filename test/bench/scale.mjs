// Compares one copy of a repo's source with ten copies side by side.
// Usage: node test/bench/scale.mjs REPO   Needs a build.
import fs from "node:fs";
import path from "node:path";
import { commitCost, median, milliseconds, scratch, sh } from "./harness.mjs";

if (!process.argv[2]) throw new Error("Name a repo: node test/bench/scale.mjs REPO");
const env = { PATH: process.env.PATH, ORIGIN: path.resolve(process.argv[2]) };
const peak = path.join(scratch, "peak.cjs");
fs.writeFileSync(
  peak,
  'process.on("exit", () => require("fs").writeFileSync("../peak", `${process.resourceUsage().maxRSS}`));',
);

for (const copies of [1, 10]) {
  const repo = path.join(scratch, `times${copies}`);
  fs.mkdirSync(repo);
  sh(repo, `for n in $(seq ${copies}); do git -C "$ORIGIN" archive --prefix=copy$n/ HEAD | tar -x; done`, env);
  sh(repo, "git init -q && git config gc.auto 0 && sleep 1 && git add -Af . && git commit -qm first");
  const sources = sh(repo, "git ls-files '*.ts' '*.tsx' '*.js' '*.jsx' '*.py' '*.cs'").split("\n");
  const firstRuns = [1, 2, 3].map(() => {
    sh(repo, "rm -rf .orchestration .git/orchestration");
    return milliseconds(repo, `NODE_OPTIONS='-r ${peak}' orch generate`);
  });
  const megabytes = Number(fs.readFileSync(path.join(scratch, "peak"), "utf8")) / 1024;
  const file = sources[Math.floor(sources.length / copies / 2)];
  const [edit, addition] = [false, true].map((addsFile) => commitCost(repo, file, { addsFile }));
  const find = median(Array.from({ length: 9 }, () => milliseconds(repo, "orch find cache expiry")));
  console.log(
    `${sources.length} files: first run ${(median(firstRuns) / 1000).toFixed(1)} s in ${megabytes.toFixed(0)} MB, ` +
      `a commit that edits a file ${edit.toFixed(0)} ms, that adds one ${addition.toFixed(0)} ms, find ${find.toFixed(0)} ms`,
  );
}
