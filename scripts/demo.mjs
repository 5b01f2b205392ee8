// Maps a repo, this one unless another is named, and shows what each map says about its most imported file.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

const cwd = path.resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
const orch = (...args) =>
  execFileSync(process.execPath, [`${import.meta.dirname}/../dist/bin/orch.cjs`, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 1e9,
  });

const { root, files, outputs } = JSON.parse(orch("generate", "--json", "."));
const map = JSON.parse(orch("export"));
const importers = new Map(map.files.filter(({ symbols }) => symbols.length > 0).map((file) => [file.path, 0]));
for (const edge of map.files.flatMap(({ imports }) => imports)) {
  if (importers.has(edge.path)) importers.set(edge.path, importers.get(edge.path) + 1);
}
const [busiest] = [...importers].sort((a, b) => b[1] - a[1])[0] ?? [];

console.log(`Mapped ${files} files in ${root}.`);
for (const output of busiest ? outputs : []) {
  const lines = fs.readFileSync(path.join(root, output), "utf8").split("\n");
  const own = lines.filter((line) => line.startsWith(busiest) || line.includes(` ${busiest}:`));
  console.log(`\n${output}, on ${busiest}:`);
  for (const line of [lines[0], ...own.slice(0, 6)])
    console.log(`  ${line.length > 150 ? `${line.slice(0, 149)}…` : line}`);
}
