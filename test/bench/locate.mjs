// Does a task's wording lead to the file to edit? A task is a real commit's subject, asked at the commit's parent.
// Usage: node test/bench/locate.mjs REPO_WITH_HISTORY [RANKER…]   Needs a build. TASKS=300 sets their number.
import fs from "node:fs";
import path from "node:path";
import { sh } from "./harness.mjs";
import { env, historyOf, isProduct, SOURCES } from "./tasks.mjs";

const [origin, ...chosen] = process.argv.slice(2);
if (!origin) throw new Error("Name a repo: node test/bench/locate.mjs REPO");
const TOP = 5;
const { repo, git, tasks } = historyOf(origin);

const wordsOf = (text) =>
  text
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, " ")
    .toLowerCase()
    .match(/[a-z][a-z\d]{2,}/g) ?? [];
const bestFirst = (scores) => [...scores.keys()].sort((a, b) => scores.get(b) - scores.get(a));
const increase = (map, key, by) => map.set(key, (map.get(key) ?? 0) + by);

const bags = new Map();
/** `entry` is a line of `git ls-files -s`, so it changes when the file does. */
function bagOf(entry) {
  if (bags.has(entry)) return bags.get(entry);
  const file = entry.slice(entry.indexOf("\t") + 1);
  const words = wordsOf(`${file}\n${fs.readFileSync(path.join(repo, file), "utf8")}`);
  const bag = {
    file,
    size: words.length,
    counts: words.reduce((counts, word) => increase(counts, word, 1), new Map()),
  };
  bags.set(entry, bag);
  return bag;
}

// The two baselines never see a test. `orch` has to put tests aside by itself.
const RANKERS = {
  /** One search for each word. Files with the most words come first, then those with the most lines. */
  grep(subject) {
    const scores = new Map();
    for (const word of new Set(wordsOf(subject))) {
      for (const line of git("grep", "-cizFe", word, "--", ...SOURCES).stdout.split("\n")) {
        const [file, lines] = line.split("\0");
        if (isProduct(file)) increase(scores, file, 1e6 + Number(lines));
      }
    }
    return bestFirst(scores);
  },

  bm25(subject) {
    const [k, b] = [1.2, 0.75];
    const entries = git("ls-files", "-sz").stdout.split("\0");
    const all = entries.filter((entry) => entry.startsWith("100") && isProduct(entry.split("\t")[1])).map(bagOf);
    const mean = all.reduce((sum, { size }) => sum + size / all.length, 0);
    const scores = new Map();
    for (const word of new Set(wordsOf(subject))) {
      const having = all.filter(({ counts }) => counts.has(word));
      const idf = Math.log((all.length + 1) / (having.length + 0.5));
      for (const { file, size, counts } of having) {
        increase(scores, file, idf / (1 + (k * (1 - b + (b * size) / mean)) / counts.get(word)));
      }
    }
    return bestFirst(scores);
  },

  orch(subject) {
    const { hits } = JSON.parse(sh(repo, 'orch find --json -- "$SUBJECT"', { ...env, SUBJECT: subject }));
    return [...new Set(hits.map((hit) => hit.path))];
  },
};

const found = new Map((chosen.length > 0 ? chosen : Object.keys(RANKERS)).map((name) => [name, 0]));
let asked = 0;
for (const { subject, answers } of tasks()) {
  asked++;
  for (const name of found.keys()) {
    if (RANKERS[name](subject).some((file, at) => at < TOP && answers.includes(file))) increase(found, name, 1);
  }
}
const shares = [...found].map(([name, count]) => `${name} ${Math.round((100 * count) / asked)}%`);
console.log(`A changed file is in the top ${TOP}, of ${asked} tasks: ${shares.join(", ")}`);
