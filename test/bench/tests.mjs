// Does `orch impact` put the right tests first? A task is a real commit that changed both source and tests. Its source
// changes alone are laid over its parent, and the test files that it changed are the answer.
// Usage: node test/bench/tests.mjs REPO_WITH_HISTORY   Needs a build. TASKS=40 sets their number, SHOW=1 prints each.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { median, scratch, sh } from "./harness.mjs";

const [origin] = process.argv.slice(2);
if (!origin) throw new Error("Name a repo: node test/bench/tests.mjs REPO");
const SOURCES = ["*.ts", "*.tsx", "*.js", "*.jsx", "*.py", "*.cs"];
const MANIFESTS = ["*.csproj", "*.props", "package.json", "tsconfig*.json", "pyproject.toml"];
const AMONG_TESTS = /(?:^|[/._])(?:tests?|testing|specs?|__tests__)(?:[/._]|$)/i;
const TEST = /\.(?:test|spec)\.\w+$|(?:^|\/)test_[^/]+\.py$|Tests?\.cs$/;

const repo = path.join(scratch, "repo");
const env = { PATH: `${scratch}${path.delimiter}${process.env.PATH}`, HOME: scratch };
const run = (command, ...words) => spawnSync(command, words, { cwd: repo, env, encoding: "utf8", maxBuffer: 1e9 });
sh(scratch, 'git clone -q --shared --no-checkout "$ORIGIN" repo', { ...env, ORIGIN: path.resolve(origin) });
run("git", "sparse-checkout", "set", "--no-cone", ...SOURCES, ...MANIFESTS);

/** The latest commits that edited one to five source files, and one to three test files that were already there. */
function* tasks() {
  const log = run(
    "git",
    "log",
    "-3000",
    "--no-merges",
    "--no-renames",
    "--name-only",
    "--diff-filter=M",
    "--format=%x01%H",
  );
  for (const commit of log.stdout.split("\x01").slice(1)) {
    const [sha, ...changed] = commit.split("\n");
    const answers = changed.filter((file) => TEST.test(file));
    const sources = changed.filter(
      (file) => SOURCES.includes(`*${path.extname(file)}`) && !AMONG_TESTS.test(file) && !TEST.test(file),
    );
    if (answers.length > 0 && answers.length < 4 && sources.length > 0 && sources.length < 6)
      yield { sha, sources, answers };
  }
}

const rows = [];
for (const { sha, sources, answers } of tasks()) {
  if (run("git", "checkout", "-qf", `${sha}^`).status !== 0) continue;
  run("git", "checkout", sha, "--", ...sources);
  const { tests } = JSON.parse(run(process.env.ORCH ?? "orch", "impact", "--since", "HEAD", "--json").stdout);
  const rank = tests.findIndex((file) => answers.includes(file)) + 1 || Number.POSITIVE_INFINITY;
  if (process.env.SHOW)
    console.log(rank, tests.length, sha.slice(0, 8), sources.join(" "), "→", answers[0], "|", tests[0]);
  if (rows.push({ rank, listed: tests.length }) === Number(process.env.TASKS ?? 40)) break;
}
const within = (most) => `${Math.round((100 * rows.filter(({ rank }) => rank <= most).length) / rows.length)}%`;
console.log(
  `${rows.length} commits: a changed test is first for ${within(1)}, in the first five for ${within(5)}, and listed for ${within(1e9)}.`,
  `The median list has ${median(rows.map(({ listed }) => listed))} files.`,
);
