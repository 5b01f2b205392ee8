import { type CodeMap, defineOutput, definePlugin, type Edge } from "orchestration-kit";
import { chainInCycle, header, quoted, wrapList } from "orchestration-kit/kits";

const HEADER = header(
  "PATH imports | imported-by | packages | unresolved, then a list. A long list repeats its prefix.",
  "(type) and (lazy) imports make no cycle. PATH in-cycle names the first file of its group.",
);
const MAX_CYCLE_LINE = 480;
const PIECE = 2 ** 15;

/** `depgraph.md`: what each file imports, and what imports it. */
export const depgraph = definePlugin({
  name: "depgraph",
  provides: () => [defineOutput({ name: "depgraph", file: "depgraph.md", render })],
});

function render(map: CodeMap): Uint8Array {
  const words = new Map<string, string>();
  const word = (path: string) => words.get(path) ?? (words.set(path, quoted(path)).get(path) as string);
  const edges = (list: readonly Edge[]) =>
    list.map(({ path, kind }) => (kind === "static" ? word(path) : `${word(path)} (${kind})`));

  const pieces: Buffer[] = [];
  let text = HEADER;
  for (const file of map.files) {
    // The garbage collector would move a string of megabytes again and again as it grew.
    if (text.length > PIECE) {
      pieces.push(Buffer.from(text));
      text = "";
    }
    const name = word(file.path);
    if (file.generated) text += `${name} generated\n`;
    text += wrapList(`${name} imports`, edges(file.imports));
    text += wrapList(`${name} imported-by`, edges(file.importedBy));
    text += wrapList(`${name} packages`, file.packages.map(quoted));
    text += wrapList(`${name} unresolved`, file.unresolved.map(quoted));
  }
  text += importersOfSkipped(map) + map.cycles.map((group) => describeCycle(map, group)).join("");
  return Buffer.concat([...pieces, Buffer.from(text)]);
}

/** A file that could not be mapped still has dependents, and someone about to edit it needs them. */
function importersOfSkipped(map: CodeMap): string {
  if (map.skipped.length === 0) return "";
  const importers = new Map(map.skipped.map(({ path }) => [path, [] as string[]]));
  for (const file of map.files) for (const { path } of file.imports) importers.get(path)?.push(quoted(file.path));
  return [...importers].map(([path, list]) => wrapList(`${quoted(path)} imported-by`, list)).join("");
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
