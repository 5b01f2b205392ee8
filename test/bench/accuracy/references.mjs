// Recall is the share of the required lines that are listed. Precision is the share of the listed lines that are required
// or allowed. Each is averaged over symbols, and a symbol with no lines listed has no precision.
import { spawnSync } from "node:child_process";
import path from "node:path";
import { scratch, sh } from "../harness.mjs";

const SOURCES = {
  python: ["*.py"],
  csharp: ["*.cs"],
  go: ["*.go"],
  java: ["*.java"],
  rust: ["*.rs"],
  typescript: ["*.[jt]s", "*.[jt]sx", "*.[cm][jt]s"],
};

const placeOf = (reference) => `${reference.path}:${reference.line}`;
const targetOf = (symbol) => `${symbol.path}:${symbol.parent ? `${symbol.parent}.` : ""}${symbol.name}`;
const run = (repo, program, ...words) => spawnSync(program, words, { cwd: repo, encoding: "utf8", maxBuffer: 1e9 });

export function scoreReferences({ repo, truth, language, show, isBaseline }) {
  if (!isBaseline) sh(repo, "orch generate");
  const shares = { "top-level": {}, members: {} };
  for (const symbol of truth) {
    const answer = isBaseline ? grepped(repo, symbol, language) : asked(repo, symbol, show);
    // Listing the declaration earns nothing, unless its line also holds a use.
    const references = answer.filter(
      (one) => placeOf(one) !== placeOf(symbol) || symbol.required.includes(placeOf(one)),
    );
    const right = new Set([...symbol.required, ...symbol.allowed]);
    const group = shares[symbol.parent ? "members" : "top-level"];
    const count = (measure, places, good) => {
      const wrong = places.filter((place) => !good.has(place));
      group[measure] ??= [];
      if (places.length > 0) group[measure].push(1 - wrong.length / places.length);
      if (wrong.length > 0) show(`${measure}: ${targetOf(symbol)}: ${wrong.slice(0, 3).join(" ")}`);
    };
    for (const lead of isBaseline ? [""] : ["", "certain "]) {
      const listed = new Set(references.filter(({ certain }) => certain || !lead).map(placeOf));
      count(`${lead}recall`, symbol.required, listed);
      count(`${lead}precision`, [...listed], right);
    }
  }
  const percent = (values) => ((100 * values.reduce((sum, value) => sum + value, 0)) / (values.length || 1)).toFixed(1);
  return Object.entries(shares)
    .map(([name, group]) => {
      const figures = Object.entries(group).map(([measure, values]) => `${measure} ${percent(values)}%`);
      return `${group.recall?.length ?? 0} ${name}: ${figures.join(", ")}`;
    })
    .join("\n");
}

function asked(repo, symbol, show) {
  const { status, stdout, stderr } = run(repo, path.join(scratch, "orch"), "refs", "--json", "--", targetOf(symbol));
  if (status === 0) return JSON.parse(stdout).references;
  show(`${targetOf(symbol)} is unanswered: ${stderr.trim()}`);
  return [];
}

function grepped(repo, { name }, language) {
  const { stdout } = run(repo, "git", "grep", "-nwzFI", "-e", name, "--", ...SOURCES[language]);
  const rows = stdout.split("\n").filter(Boolean);
  return rows.map((row) => row.split("\0")).map(([file, line]) => ({ path: file, line }));
}
