// How many tokens does it take to answer "where is X, and what is its signature"? Prints a markdown table.
// Usage: node test/bench/lookup.mjs REPO…   Needs a build; the tokenizer and repomix come from npm.
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { median, scratch, sh } from "./harness.mjs";

const NAMES = Number(process.env.NAMES ?? 100);
const TEST = /(?:^|[/._])(?:tests?|specs?|__tests__)(?:[/._]|$)/i;
const WAYS = {
  "`grep -w X` of the compaction": 'grep -wF -- "$NAME" .orchestration/compacted_source.md',
  "`orch find X`": 'orch find -- "$NAME"',
  "`git grep -nw X`": `git grep -nwFe "$NAME" -- '*.ts' '*.tsx' '*.js' '*.jsx' '*.py' '*.cs'`,
};

const repos = process.argv.slice(2).map((repo) => path.resolve(repo));
if (repos.length === 0) throw new Error("Name at least one repo: node test/bench/lookup.mjs REPO…");
const tools = path.join(scratch, "tools");
fs.mkdirSync(tools);
sh(tools, "npm install --silent --ignore-scripts --prefix . gpt-tokenizer repomix", process.env);
const { encode } = createRequire(path.join(tools, "index.js"))("gpt-tokenizer/encoding/o200k_base");
const tokensOf = (text) => encode(text, { disallowedSpecial: new Set() }).length;
const env = { PATH: `${scratch}${path.delimiter}${process.env.PATH}`, HOME: scratch };

/** Exported names outside tests and generated files, evenly spaced in sorted order, each with its places. */
function sample(repo) {
  const places = new Map();
  for (const file of JSON.parse(sh(repo, "orch export")).files) {
    if (file.generated || TEST.test(file.path)) continue;
    for (const { name, line } of file.symbols.filter((symbol) => symbol.export !== "internal")) {
      if (/^\w+$/.test(name) && name !== "default")
        places.set(name, [...(places.get(name) ?? []), `${file.path}:${line}`]);
    }
  }
  const names = [...places.keys()].sort();
  const spaced = Array.from({ length: NAMES }, (_, at) => names[Math.floor(((at + 0.5) * names.length) / NAMES)]);
  return spaced.map((name) => ({ name, places: places.get(name) }));
}

const columns = repos.map((origin, at) => {
  const repo = path.join(scratch, `repo${at}`);
  sh(scratch, `git clone -q "$ORIGIN" repo${at} && cd repo${at} && orch generate`, { ...env, ORIGIN: origin });
  const asked = sample(repo);
  const cells = Object.values(WAYS).map((command) => {
    const answers = asked.map(({ name }) => sh(repo, `${command} || true`, { ...env, NAME: name }));
    const tokens = answers.map(tokensOf).sort((a, b) => a - b);
    const leading = answers.filter((text, at) => asked[at].places.includes(/^[^:]+:\d+/.exec(text)?.[0])).length;
    return `${median(tokens)} / ${tokens[Math.floor(0.9 * NAMES)]} / ${Math.round((100 * leading) / NAMES)}%`;
  });
  const options = "--compress --quiet --no-security-check --include '**/*.{ts,tsx,js,jsx,py,cs}' -o ../packed.xml";
  sh(repo, `${tools}/node_modules/.bin/repomix ${options}`);
  return [path.basename(origin), "--:", ...cells, tokensOf(fs.readFileSync(path.join(scratch, "packed.xml"), "utf8"))];
});

const titles = [
  "Median / 90th percentile / declaration first",
  "---",
  ...Object.keys(WAYS),
  "`repomix --compress`, whole",
];
for (const [at, title] of titles.entries())
  console.log(`| ${[title, ...columns.map((cells) => cells[at])].join(" | ")} |`);
