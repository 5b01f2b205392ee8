import path from "node:path";
import { type CodeMap, type CommandContext, type MappedFile, type RepoMap, UserError } from "orchestration-kit";
import { chainInCycle, count, filesUnder, repoPath } from "orchestration-kit/kits";
import { type Diagram, toDiagram, toDot, toMermaid } from "./diagram.ts";
import { toHtml } from "./html.ts";
import type { GraphFile } from "./tree.ts";

const PAGE = "graph.html";

export interface GraphOptions {
  paths: string[];
  format: "mermaid" | "dot";
  html: boolean;
  limit: number;
}

/** `text` is what the command prints. */
export async function graphOf(
  options: GraphOptions,
  context: CommandContext,
): Promise<Partial<Diagram> & { text: string }> {
  const { project, terminal, cwd } = context;
  if (options.html && !terminal) {
    throw new UserError(
      "the page is too large for a tool's answer.",
      "Run `orch graph --html > graph.html` in a shell.",
    );
  }
  const map = await project.map();
  const places = options.paths.length > 0 ? options.paths.map((given) => repoPath(given, map, context)) : [""];
  // One file alone makes no graph, so it brings its neighbours.
  const named = places.flatMap((place) => map.file(place) ?? []);
  const wanted = new Set([
    ...places.flatMap((place) => filesUnder(place, map)).map((file) => file.path),
    ...named.flatMap(({ imports, importedBy }) => [...imports, ...importedBy]).map((edge) => edge.path),
  ]);
  const files = map.files.filter((file) => wanted.has(file.path));

  if (!options.html) {
    const limit = options.limit > 0 ? Math.ceil(options.limit) : Infinity;
    const diagram = toDiagram(
      toGraphFiles(map, files),
      limit,
      named.map((file) => file.path),
    );
    return { ...diagram, text: options.format === "dot" ? toDot(diagram) : toMermaid(diagram) };
  }
  const page = pageOf(map, files, path.basename(project.root));
  if (!terminal?.output.isTTY) return { text: page };
  project.writeGenerated(PAGE, page);
  return { text: `Wrote ${path.relative(cwd, path.join(project.folder, PAGE))}. Open it in a browser.` };
}

function toGraphFiles(map: CodeMap, files: readonly MappedFile[]): GraphFile[] {
  const places = new Map(files.map((file, at) => [file.path, at]));
  const cycles = new Map(map.cycles.flatMap((group, at) => group.map((member) => [member, at + 1])));
  return files.map((file) => ({
    path: file.path,
    imports: file.imports.flatMap((edge): GraphFile["imports"] => {
      const to = places.get(edge.path);
      return to === undefined ? [] : [[to, edge.kind === "static" ? 1 : 0]];
    }),
    cycle: cycles.get(file.path),
  }));
}

function pageOf(map: RepoMap, files: readonly MappedFile[], title: string): string {
  const part = files.length < map.files.length ? `${files.length} of ` : "";
  const commit = map.commit
    ? ` at ${map.commit.slice(0, 7)}${map.uncommitted > 0 ? ` +${map.uncommitted} uncommitted` : ""}`
    : "";
  return toHtml({
    title,
    state: part + count(map.files.length, "file") + commit,
    files: toGraphFiles(map, files).map((file, at) => {
      const { symbols = [], packages = [], unresolved = [] } = files[at] ?? {};
      const names = symbols.filter((one) => !one.parent && one.export !== "internal").map(({ name }) => name);
      return { ...file, names: [...new Set(names)], packages, unresolved };
    }),
    loops: map.cycles.map((group) => chainInCycle(map, group)),
  });
}
