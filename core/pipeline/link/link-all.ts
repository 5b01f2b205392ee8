// Links each language's files, reusing the last run's links wherever nothing that they depend on has changed.
import type { LinkContext } from "../../api/language.ts";
import { digest } from "../../hash.ts";
import type { StateFolder } from "../../state.ts";
import type { Extracted, Reporter } from "../extract/extract-all.ts";
import type { FileRecord } from "../extract/file-record.ts";
import type { ActiveLanguage } from "../registries.ts";
import { repoView, type Snapshot } from "../snapshot/snapshot.ts";
import type { Graph, Links } from "./graph.ts";
import { resolveImports } from "./resolve-imports.ts";

/** Three lines: what the links were made from, a checksum, since damaged links could still parse, and JSON. */
const SAVED = "links";

interface LanguageLinks {
  /** Covers the config, every path of the snapshot, and which of them are mapped. Empty if linking failed. */
  key: string;
  /** The files that `link` read, with their ids. */
  reads: [path: string, id: string | null][];
  ids: string[];
  links: Links[];
}

type AllLinks = Record<string, LanguageLinks>;

export interface LanguageFiles {
  active: ActiveLanguage;
  files: readonly FileRecord[];
}

export interface LinkInput {
  snapshot: Snapshot;
  extracted: Extracted;
  graph: Graph;
  configHash: string;
  state: StateFolder;
  /** Whether the next run is likely to follow on from this one, so that its links are worth keeping. */
  keepsLinks: boolean;
  reporter: Reporter;
}

export async function linkAll(groups: readonly LanguageFiles[], input: LinkInput): Promise<void> {
  const { snapshot, extracted, graph, configHash, state } = input;
  const skipped = extracted.skipped.map(({ path }) => path).join("\0");
  const madeFrom = digest(configHash, snapshot.digest(), skipped);
  const [savedFrom, checksum, json = ""] = state.read(SAVED)?.toString().split("\n") ?? [];
  const isSound = checksum === digest(json);
  const byFile = (all: AllLinks) =>
    groups.flatMap(({ active, files }) => {
      const links = all[active.language.name]?.links;
      return files.map(({ path }, at): [string, Links] => [path, links?.[at] ?? [[], [], []]]);
    });
  // A search needs no edges, and then never parses them.
  if (isSound && savedFrom === madeFrom) return graph.setLinks(() => byFile(JSON.parse(json)));

  const last: AllLinks = isSound ? JSON.parse(json) : {};
  const next: AllLinks = {};
  const repoKey = digest(configHash, snapshot.paths.join("\0"), skipped);
  for (const group of groups) {
    const { name } = group.active.language;
    next[name] = await linkLanguage(group, repoKey, last[name], input);
  }
  graph.setLinks(() => byFile(next));
  if (!input.keepsLinks) return;
  const text = JSON.stringify(next);
  state.write(SAVED, [Object.values(next).every(({ key }) => key) ? madeFrom : "", digest(text), text].join("\n"));
}

async function linkLanguage(group: LanguageFiles, repoKey: string, last: LanguageLinks | undefined, input: LinkInput) {
  const { active, files } = group;
  const { snapshot, graph, reporter } = input;
  const isReusable = last?.key === repoKey && last.reads.every(([path, id]) => (snapshot.id(path) ?? null) === id);
  const edits = isReusable ? editsSince(last, group, input.extracted) : undefined;
  if (last && edits?.length === 0) return last;

  let key = repoKey;
  const reads = new Map(edits && last?.reads);
  const repo = repoView(snapshot, (path) => reads.set(path, snapshot.id(path) ?? null));
  const resolved = await resolveImports(active.language, { ...repo, files, edits }, (message) => {
    reporter.warn(message);
    key = "";
  });
  const edited = new Set(edits?.map(({ after }) => after.path));
  const links = files.map(({ path }, at) => {
    const imports = resolved.get(path);
    const kept = edits && !imports && !edited.has(path) ? last?.links[at] : undefined;
    return kept ?? graph.encode(path, imports ?? []);
  });
  return { key, reads: [...reads], ids: files.map(({ id }) => id), links };
}

/** `undefined` if the cache no longer has what an edited file was. */
function editsSince(last: LanguageLinks, { active, files }: LanguageFiles, extracted: Extracted) {
  const edits: NonNullable<LinkContext["edits"]>[number][] = [];
  for (const [at, after] of files.entries()) {
    if (after.id === last.ids[at]) continue;
    const before = extracted.earlier({ path: after.path, id: last.ids[at] ?? "", active });
    if (!before) return undefined;
    edits.push({ before, after });
  }
  return edits;
}
