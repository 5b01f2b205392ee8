import path from "node:path";
import { type CommandContext, UserError } from "orchestration-kit";
import { filesUnder, repoPath } from "../../../engine/index.ts";
import { type Diagram, toDiagram, toDot, toMermaid } from "./diagram.ts";
import { toGraphFiles } from "./graph-files.ts";
import { toHtml } from "./html.ts";
import { toPageData } from "./to-page-data.ts";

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
  const page = toHtml(await toPageData(map, files, path.basename(project.root)));
  if (!terminal?.output.isTTY) return { text: page };
  project.writeGenerated(PAGE, page);
  return { text: `Wrote ${path.relative(cwd, path.join(project.folder, PAGE))}. Open it in a browser.` };
}
