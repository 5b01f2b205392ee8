// Tasks from a repo's history: each is a real commit's subject, to be asked at the commit's parent.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { scratch, sh } from "./harness.mjs";

export const SOURCES = ["*.ts", "*.tsx", "*.js", "*.jsx", "*.vue", "*.py", "*.cs", "*.go"];
const MANIFESTS = ["*.csproj", "go.mod", "package.json", "tsconfig*.json", "pyproject.toml"];
const TEST = /(?:^|[/._])(?:tests?|specs?|__tests__)(?:[/._]|$)/i;
/** Subjects that describe no code. */
const CHORE = /backport|bump|feedback|lint|merge|release|revert|review|suggestion|translat|typo/i;

export const env = { PATH: `${scratch}${path.delimiter}${process.env.PATH}`, HOME: scratch };
export const isProduct = (file) => SOURCES.includes(`*${path.extname(file)}`) && !TEST.test(file);

/** A scratch clone. `tasks` checks each task's parent out in turn. TASKS=300 sets their number. */
export function historyOf(origin) {
  const repo = fs.mkdtempSync(path.join(scratch, "repo-"));
  const git = (...words) => spawnSync("git", words, { cwd: repo, env, encoding: "utf8", maxBuffer: 1e9 });
  sh(repo, 'git clone -q --shared --no-checkout "$ORIGIN" .', { ...env, ORIGIN: path.resolve(origin) });
  git("sparse-checkout", "set", "--no-cone", ...SOURCES, ...MANIFESTS);
  function* tasks() {
    for (const task of [...fitCommits(git)].slice(0, Number(process.env.TASKS ?? 300))) {
      if (git("checkout", "-qf", `${task.sha}^`).status === 0) yield task;
    }
  }
  return { repo, git, tasks };
}

/** The latest commits with a subject of five words or more that changed one to three source files. */
function* fitCommits(git) {
  const format = ["--name-only", "--diff-filter=M", "--format=%x01%H%n%s"];
  for (const commit of git("log", "-3000", "--no-merges", "--no-renames", ...format)
    .stdout.split("\x01")
    .slice(1)) {
    const [sha, title, ...changed] = commit.split("\n");
    const subject = title.replace(/\s*\(#\d+\)/g, "");
    const answers = changed.filter(isProduct);
    const isFit = answers.length > 0 && answers.length < 4 && subject.split(" ").length > 4 && !CHORE.test(subject);
    if (isFit) yield { sha, subject, answers };
  }
}

/** The repos of requests.json to which no weight is fitted. */
const HELD_OUT = ["repomix", "mitmproxy", "navidrome"];

/** Checks out the parent of each request's commit in turn. `folder` holds each repo's history, under its own name. */
export function* requestsIn(folder) {
  if (!folder) throw new Error("Name the folder that holds the histories of the repos in test/bench/requests.json.");
  const requests = JSON.parse(fs.readFileSync(process.env.REQUESTS ?? `${import.meta.dirname}/requests.json`, "utf8"));
  const clones = new Map();
  for (const { repo: origin, fix, prompt, search } of requests) {
    const name = path.basename(origin);
    if (!clones.has(name)) clones.set(name, historyOf(path.join(folder, name)));
    const { repo, git } = clones.get(name);
    const { status, stderr } = git("checkout", "-qf", `${fix}^`);
    if (status !== 0) throw new Error(`${origin} ${fix}: ${stderr}`);
    const changed = changedLines(git("show", "--format=", "--diff-filter=M", fix).stdout);
    yield { name, repo, prompt, search, changed, isHeldOut: HELD_OUT.includes(name) };
  }
}

/** The old lines that a patch changes or adds after, leaving out imports and blank lines. */
function changedLines(patch) {
  const changed = [];
  let [file, line, anchor] = ["", 0, 0];
  for (const text of patch.split("\n")) {
    if (text.startsWith("--- ")) file = text.slice("--- a/".length);
    else if (text.startsWith("@@")) line = anchor = Number(/-(\d+)/.exec(text)[1]) - 1;
    else if (/^[ -]/.test(text)) {
      line++;
      if (text.slice(1).trim()) anchor = line;
    }
    if (/^[+-](?!\+\+ |-- |\s*(?:$|import |from \S+ import ))/.test(text)) changed.push({ path: file, line: anchor });
  }
  return changed;
}
