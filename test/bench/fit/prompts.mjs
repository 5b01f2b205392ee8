// Fits the weights that rank code for a prompt to real commits.
// Usage: node test/bench/fit/prompts.mjs REPO_WITH_HISTORY…   Every third task is held out, to judge the fit by.
import { historyOf } from "../tasks.mjs";
import { engine, openProject } from "./engine.mjs";
import { report } from "./softmax.mjs";

const origins = process.argv.slice(2);
if (origins.length === 0) throw new Error("Name repos: node test/bench/fit/prompts.mjs REPO…");
const { rank, readPrompt, WEIGHTS } = engine;

/** For each task, its candidates: their signals, and whether the commit changed them. */
const samples = { files: [], symbols: [] };
for (const origin of origins) {
  const { repo, git, tasks } = historyOf(origin);
  for (const { sha, subject, answers } of tasks()) {
    const project = await openProject(repo);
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

const { evidence: _, ...ofFile } = WEIGHTS.file;
const isThird = (_task, at) => at % 3 === 2;
report("files", samples.files, { ...WEIGHTS.evidence, ...ofFile }, isThird);
report("symbols", samples.symbols, WEIGHTS.symbol, isThird);
