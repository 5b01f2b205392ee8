// Times orch beside similar tools, in turn, on clones of the given repos. Prints a markdown table of medians.
// Usage: node test/bench/compare.mjs REPO…   Needs a build and Universal Ctags; the other tools come from npm.
import fs from "node:fs";
import path from "node:path";
import { commitCost, median, milliseconds, scratch, sh } from "./harness.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const SOURCES = "git ls-files '*.ts' '*.tsx' '*.js' '*.jsx' '*.py' '*.cs'";
const PACKAGES = ["@ast-grep/cli", "repomix", "dependency-cruiser@17", "typescript@5"];
const bin = path.join(scratch, "tools/node_modules/.bin");

const TOOLS = {
  "orch, first run": "orch generate",
  ctags: `${SOURCES} | ctags --map-TypeScript=+.tsx -L - -f ../tags`,
  "ast-grep outline": `${bin}/ast-grep outline . > ../outline.txt`,
  "repomix --compress": `${bin}/repomix --compress --quiet --no-security-check --include '**/*.{ts,tsx,js,jsx,py,cs}' -o ../packed.xml`,
  "dependency-cruiser": `${bin}/depcruise --no-config --ts-pre-compilation-deps --output-type json . > ../cruised.json`,
};

const repos = process.argv.slice(2).map((repo) => path.resolve(repo));
if (repos.length === 0) throw new Error("Name at least one repo: node test/bench/compare.mjs REPO…");
fs.mkdirSync(path.join(scratch, "tools"));
sh(path.join(scratch, "tools"), `npm install --silent --prefix . ${PACKAGES.join(" ")}`, process.env);

const columns = repos.map((origin, at) => {
  const repo = path.join(scratch, `repo${at}`);
  sh(scratch, `git clone -q "$ORIGIN" repo${at}`, { PATH: process.env.PATH, ORIGIN: origin });
  const sources = sh(repo, SOURCES).split("\n");
  const isJavaScript = /\.[jt]sx?$/.test(sources[sources.length >> 1]);
  const tools = Object.entries(TOOLS).filter(([name]) => isJavaScript || name !== "dependency-cruiser");
  const times = new Map(tools.map(([name]) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, command] of tools) {
      sh(repo, "rm -rf .orchestration .git/orchestration");
      times.get(name).push(milliseconds(repo, command));
    }
  }
  const figures = new Map([...times].map(([name, list]) => [name, median(list)]));
  figures.set("orch, added to a one-file commit", commitCost(repo, sources[sources.length >> 1]));
  return { title: `${path.basename(origin)} (${sources.length} files)`, figures };
});

const row = (cells) => console.log(`| ${cells.join(" | ")} |`);
row(["Seconds", ...columns.map(({ title }) => title)]);
row(["---", ...columns.map(() => "--:")]);
for (const name of new Set(columns.flatMap(({ figures }) => [...figures.keys()]))) {
  row([name, ...columns.map(({ figures }) => (figures.has(name) ? (figures.get(name) / 1000).toFixed(2) : "n/a"))]);
}
