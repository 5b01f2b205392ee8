// Recall is the share of what the compiler requires that the map has. Precision is the share of the map that it allows.
import { sh } from "../harness.mjs";

const MEASURES = ["symbol recall", "symbol precision", "edge recall", "edge precision"];

export function scoreMaps({ repo, truth, language, show }) {
  const files = new Map(JSON.parse(sh(repo, "orch export")).files.map((file) => [file.path, file]));
  const tallies = Object.fromEntries(MEASURES.map((measure) => [measure, { right: 0, total: 0 }]));
  for (const [path, expected] of Object.entries(truth)) {
    const count = (measure, isRight, what) => {
      tallies[measure].total += 1;
      if (isRight) tallies[measure].right += 1;
      else show(`${measure}: ${path} ${what}`);
    };
    const { symbols = [], imports = [] } = files.get(path) ?? {};
    countSymbols(symbols, expected, language, count);
    countEdges(imports, expected, (to) => to !== path && to in truth, count);
  }
  const figures = Object.entries(tallies).map(
    ([measure, { right, total }]) => `${measure} ${((100 * right) / (total || 1)).toFixed(2)}% of ${total}`,
  );
  return figures.join(", ");
}

function countSymbols(symbols, expected, language, count) {
  const found = new Set(symbols.map(({ name, line }) => `${name}:${line}`));
  // Overloads share a name, and any one of their lines will do, in TypeScript and Python. Elsewhere each is its own member.
  const isFound = new Map();
  for (const [name, line] of expected.symbols) {
    const key = ["typescript", "python"].includes(language) ? name : `${name}:${line}`;
    isFound.set(key, isFound.get(key) || found.has(`${name}:${line}`));
  }
  for (const [key, isRight] of isFound) count("symbol recall", isRight, key);

  const allowed = new Set([...expected.symbols, ...expected.maySymbols].map(([name, line]) => `${name}:${line}`));
  const isColumn = (parent) =>
    language === "php" && parent && !symbols.some(({ name, kind }) => name === parent && kind !== "table");
  for (const { name, line, kind, parent } of symbols) {
    // No compiler knows of routes or a migration's tables, or reads a branch of `#if` that is switched off.
    if (kind === "route" || kind === "table" || isColumn(parent)) continue;
    if (expected.openLines?.some(([from, to]) => line >= from && line <= to)) continue;
    count("symbol precision", allowed.has(`${name}:${line}`) || allowed.has(`*:${line}`), `${name}:${line}`);
  }
}

function countEdges(imports, expected, isScored, count) {
  const edges = new Map(imports.filter(({ path }) => isScored(path)).map((edge) => [edge.path, edge]));
  const required = new Set(expected.edges.filter(isScored));
  for (const to of required) count("edge recall", edges.has(to), `-> ${to}`);
  if (expected.openEdges) return;
  for (const [to, { inferred }] of edges) {
    const isRight = required.has(to) || expected.mayEdges.includes(to);
    // An inferred edge is one that no compiler sees.
    if (isRight || !inferred) count("edge precision", isRight, `-> ${to}`);
  }
}
