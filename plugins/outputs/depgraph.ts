import { type CodeMap, defineOutput, definePlugin, type Edge, type MappedFile, remembered } from "orchestration-kit";
import { chainInCycle, header, quoted, wrapList } from "orchestration-kit/kits";

const HEADER = header(
  "PATH imports | imported-by | packages | unresolved, then a list. A long list repeats its prefix.",
  "(type) and (lazy) imports make no cycle. PATH in-cycle names the first file of its group.",
);
const MAX_CYCLE_LINE = 480;

/** `depgraph.md`: what each file imports, and what imports it. */
export const depgraph = definePlugin({
  name: "depgraph",
  provides: () => [defineOutput({ name: "depgraph", file: "depgraph.md", header: HEADER, section, footer })],
});

/** Edges are shared between files, and a large repo has many of each. */
const words = new WeakMap<Edge, string>();

function wordFor(edge: Edge): string {
  return remembered(words, edge, () =>
    edge.kind === "static" ? quoted(edge.path) : `${quoted(edge.path)} (${edge.kind})`,
  );
}

function section(file: MappedFile): string {
  const name = quoted(file.path);
  return (
    (file.generated ? `${name} generated\n` : "") +
    wrapList(`${name} imports`, file.imports.map(wordFor)) +
    wrapList(`${name} imported-by`, file.importedBy.map(wordFor)) +
    wrapList(`${name} packages`, file.packages.map(quoted)) +
    wrapList(`${name} unresolved`, file.unresolved.map(quoted))
  );
}

function footer(map: CodeMap): string {
  // A file that could not be mapped still has dependents, and someone about to edit it needs them.
  const importers = (path: string) => map.importersOf(path).map((edge) => quoted(edge.path));
  const ofSkipped = map.skipped.map(({ path }) => wrapList(`${quoted(path)} imported-by`, importers(path)));
  return [...ofSkipped, ...map.cycles.map((group) => describeCycle(map, group))].join("");
}

/** A group can hold hundreds of files, so it is shown as one real loop, and a line for each file off that loop. */
function describeCycle(map: CodeMap, group: readonly string[]): string {
  const loop = chainInCycle(map, group);
  const lines: string[] = [];
  let line = "";
  for (const [at, path] of loop.entries()) {
    if (at > 1 && line.length + quoted(path).length > MAX_CYCLE_LINE) {
      lines.push(line);
      line = `cycle ${quoted(loop[at - 1] ?? "")}`;
    }
    line += at === 0 ? `cycle ${quoted(path)}` : ` -> ${quoted(path)}`;
  }
  const onLoop = new Set(loop);
  const others = group
    .filter((path) => !onLoop.has(path))
    .map((path) => `${quoted(path)} in-cycle ${quoted(loop[0] ?? "")}`);
  return [...lines, line, ...others].map((text) => `${text}\n`).join("");
}
