// Fits the weights of engine/ranking/signals.ts to real commits, and prints them beside those in force.
// Usage: node test/bench/fit.mjs REPO_WITH_HISTORY…   Needs a build. Every third task is held out, to judge the fit by.
import fs from "node:fs";
import path from "node:path";
import { build } from "rolldown";
import { historyOf } from "./tasks.mjs";

const origins = process.argv.slice(2);
if (origins.length === 0) throw new Error("Name repos: node test/bench/fit.mjs REPO…");
const ROUNDS = 400;
/** Pulls each weight towards the one in force, so that a signal which these tasks seldom show is left alone. */
const PULL = 0.01;

// Beside the library's own chunks, from where the package's grammars and dependencies are found.
const checkout = path.resolve(import.meta.dirname, "../..");
const folder = path.join(checkout, "dist/lib/fit");
const { dependencies } = JSON.parse(fs.readFileSync(path.join(checkout, "package.json"), "utf8"));
process.on("exit", () => fs.rmSync(folder, { recursive: true, force: true }));
await build({
  input: path.join(import.meta.dirname, "fit-engine.ts"),
  platform: "node",
  external: Object.keys(dependencies).map((name) => new RegExp(`^${name}(?:/|$)`)),
  tsconfig: path.join(checkout, "tsconfig.json"),
  logLevel: "silent",
  output: { dir: folder },
});
const { catalog, locate, rank, readPrompt, WEIGHTS, Workspace } = await import(path.join(folder, "fit-engine.js"));

/** For each task, its candidates: their signals, and whether the commit changed them. */
const samples = { files: [], symbols: [] };
for (const origin of origins) {
  const { repo, git, tasks } = historyOf(origin);
  for (const { sha, subject, answers } of tasks()) {
    const project = await Workspace.open(locate(repo), { catalog, policy: "none", warn() {} });
    const ranking = rank(await project.map(), readPrompt(subject));
    const changedLines = (file) =>
      [...git("show", "-U0", "--format=", sha, "--", file).stdout.matchAll(/^@@ -(\d+)/gm)].map(([, line]) =>
        Number(line),
      );
    samples.files.push(
      ranking.files.map(({ file, words, share, signals: { evidence, ...rest } }) => {
        const scaled = Object.entries(words).map(([name, value]) => [name, value * share * ranking.query.scale]);
        return { signals: { ...Object.fromEntries(scaled), ...rest }, isRight: answers.includes(file.path) };
      }),
    );
    samples.symbols.push(
      ranking.leaders.flatMap((ranked) => {
        const lines = answers.includes(ranked.file.path) ? changedLines(ranked.file.path) : [];
        const holdsChange = ({ line, endLine }) => lines.some((at) => line <= at && at <= endLine);
        return ranking.symbolsOf(ranked).map(({ signals, symbol, role }) => ({
          signals,
          isRight: symbol !== undefined && role !== "type" && holdsChange(symbol),
        }));
      }),
    );
  }
}

/** Each candidate's probability under a softmax. */
function probabilities(candidates, weights) {
  const scores = candidates.map(({ signals }) =>
    Object.entries(signals).reduce((sum, [name, value]) => sum + weights[name] * value, 0),
  );
  const top = Math.max(...scores);
  const total = scores.reduce((sum, score) => sum + Math.exp(score - top), 0);
  return scores.map((score) => Math.exp(score - top) / total);
}

const massOfRight = (candidates, chances) =>
  chances.reduce((sum, chance, at) => sum + (candidates[at].isRight ? chance : 0), 0);

/** Raises the likelihood that the first choice is a right one, by AdaGrad. */
function fitted(tasks, start) {
  const weights = { ...start };
  const squares = {};
  for (let round = 0; round < ROUNDS; round++) {
    const slopes = Object.fromEntries(Object.keys(start).map((name) => [name, PULL * (start[name] - weights[name])]));
    for (const candidates of tasks) {
      const chances = probabilities(candidates, weights);
      const right = massOfRight(candidates, chances);
      for (const [at, { signals, isRight }] of candidates.entries()) {
        const excess = ((isRight ? chances[at] / right : 0) - chances[at]) / tasks.length;
        for (const name in signals) slopes[name] += excess * signals[name];
      }
    }
    for (const [name, slope] of Object.entries(slopes)) {
      squares[name] = (squares[name] ?? 1e-6) + slope ** 2;
      weights[name] += (0.1 * slope) / Math.sqrt(squares[name]);
    }
  }
  return weights;
}

const { evidence: _, ...ofFile } = WEIGHTS.file;
for (const [level, inForce] of Object.entries({ files: { ...WEIGHTS.evidence, ...ofFile }, symbols: WEIGHTS.symbol })) {
  const tasks = samples[level].filter((candidates) => candidates.some(({ isRight }) => isRight));
  const heldOut = tasks.filter((_, at) => at % 3 === 2);
  const best = fitted(
    tasks.filter((_, at) => at % 3 !== 2),
    inForce,
  );
  const lossOf = (weights) =>
    heldOut.reduce((sum, one) => sum - Math.log(massOfRight(one, probabilities(one, weights))), 0) / heldOut.length;
  console.log(
    `${level}: ${tasks.length} tasks. Held-out loss ${lossOf(inForce).toFixed(3)} now, ${lossOf(best).toFixed(3)} fitted`,
  );
  console.table(
    Object.fromEntries(
      Object.keys(inForce).map((name) => [name, { now: inForce[name], fitted: Number(best[name].toFixed(2)) }]),
    ),
  );
}
