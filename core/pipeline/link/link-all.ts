// Links each language's files, reusing the last run's links wherever nothing that they depend on has changed.
import type { LinkContext } from "../../api/language.ts";
import { attempt } from "../../files.ts";
import { digest } from "../../hash.ts";
import type { StateFolder } from "../../state.ts";
import type { Extracted, Reporter } from "../extract/extract-all.ts";
import type { FileRecord } from "../extract/file-record.ts";
import type { ActiveLanguage } from "../registries.ts";
import { repoView, type Snapshot } from "../snapshot/snapshot.ts";
import type { Graph, Links } from "./graph.ts";
import { resolveImports } from "./resolve-imports.ts";

/** Four lines: what the links were made from, a checksum, since damaged links could still parse, JSON, and warnings. */
const SAVED = "links";

interface LanguageLinks {
  /** Covers the config, the snapshot's paths, which are mapped and which embed the language. Empty if linking failed. */
  key: string;
  /** The files that `link` read, with their ids. */
  reads: [path: string, id: string | null][];
  ids: string[];
  links: Links[];
  warnings: string[];
}

type AllLinks = Record<string, LanguageLinks>;

/** The files that a language took, and those that embed it. */
export interface LanguageFiles {
  active: ActiveLanguage;
  files: readonly FileRecord[];
}

export function groupByLanguage(languages: readonly ActiveLanguage[], files: readonly FileRecord[]): LanguageFiles[] {
  const groups = languages.map((active) => {
    const { name } = active.language;
    return { active, files: files.filter(({ plugin, embedded }) => plugin === name || embedded.includes(name)) };
  });
  return groups.filter((group) => group.files.length > 0);
}

export interface LinkInput {
  snapshot: Snapshot;
  extracted: Extracted;
  graph: Graph;
  isMapped(path: string): boolean;
  configHash: string;
  state: StateFolder;
  /** Whether the next run is likely to follow on from this one, so that its links are worth keeping. */
  keepsLinks: boolean;
  linkWarnings?: "all" | "new";
  reporter: Reporter;
}

export async function linkAll(groups: readonly LanguageFiles[], input: LinkInput): Promise<void> {
  const { snapshot, extracted, graph, configHash, state } = input;
  const skipped = extracted.skipped.map(({ path }) => path).join("\0");
  const madeFrom = digest(configHash, snapshot.digest(), skipped);
  const [savedFrom, checksum, json = "", warned = ""] = state.read(SAVED)?.toString().split("\n") ?? [];
  const isSound = checksum === digest(json);
  const byFile = (all: AllLinks) =>
    groups.flatMap(({ active, files }) => {
      const links = all[active.language.name]?.links;
      return files.map(({ path }, at): [string, Links] => [path, links?.[at] ?? [[], [], []]]);
    });
  const given: string[] = (warned && attempt(() => JSON.parse(warned))) || [];
  const warn = (warnings: string[]) => {
    const wanted = input.linkWarnings === "new" ? warnings.filter((one) => !given.includes(one)) : warnings;
    if (input.linkWarnings) for (const warning of wanted) input.reporter.warn(warning);
  };
  // Parsed only when an edge is asked for, which a search never does.
  if (isSound && savedFrom === madeFrom) {
    graph.setLinks(() => byFile(JSON.parse(json)));
    return warn(given);
  }

  const last: AllLinks = isSound ? JSON.parse(json) : {};
  const next: AllLinks = {};
  const repoKey = digest(configHash, snapshot.paths.join("\0"), skipped);
  for (const group of groups) {
    const { name } = group.active.language;
    next[name] = await linkLanguage(group, repoKey, last[name], input);
  }
  graph.setLinks(() => byFile(next));
  const warnings = Object.values(next).flatMap((links) => links.warnings);
  warn(warnings);
  if (!input.keepsLinks) return;
  const text = JSON.stringify(next);
  state.write(
    SAVED,
    [Object.values(next).every(({ key }) => key) ? madeFrom : "", digest(text), text, JSON.stringify(warnings)].join(
      "\n",
    ),
  );
}

async function linkLanguage(group: LanguageFiles, repoKey: string, last: LanguageLinks | undefined, input: LinkInput) {
  const { active, files } = group;
  const { snapshot, graph, isMapped, reporter } = input;
  const { language } = active;
  // The saved links are matched to files by position, and an edit can make a file start or stop embedding a language.
  const hosts = files.filter(({ plugin }) => plugin !== language.name).map(({ path }) => path);
  let key = digest(repoKey, hosts.join("\0"));
  const isReusable = last?.key === key && last.reads.every(([path, id]) => (snapshot.id(path) ?? null) === id);
  if (isReusable && files.every(({ id }, at) => id === last.ids[at])) return last;

  // `resolve` sees one import at a time, so an edit cannot change its answers for another file unless it read that.
  const takesEdits = language.incremental || !language.link;
  const edits = isReusable && takesEdits ? editsSince(last, group, input.extracted) : undefined;
  const reads = new Map(edits && last?.reads);
  const repo = repoView(snapshot, (path) => reads.set(path, snapshot.id(path) ?? null));
  const warnings = new Set(edits && last?.warnings);
  const warn = (message: string) => void warnings.add(message);
  const context = { ...repo, warn, files: files.map((file) => file.seenBy(language.name)), isMapped, edits };
  const resolved = await resolveImports(language, context, (message) => {
    reporter.warn(message);
    key = "";
  });
  const edited = new Set(edits?.map(({ after }) => after.path));
  const links = files.map(({ path }, at) => {
    const imports = resolved.get(path);
    const kept = edits && !imports && !edited.has(path) ? last?.links[at] : undefined;
    return kept ?? graph.encode(path, imports ?? []);
  });
  return { key, reads: [...reads], ids: files.map(({ id }) => id), links, warnings: [...warnings] };
}

/** `undefined` if the cache no longer has what an edited file was. */
function editsSince(last: LanguageLinks, { active, files }: LanguageFiles, extracted: Extracted) {
  const edits: NonNullable<LinkContext["edits"]>[number][] = [];
  for (const [at, after] of files.entries()) {
    if (after.id === last.ids[at]) continue;
    const owner = active.peers.get(after.plugin) ?? active;
    const before = extracted.earlier({ path: after.path, id: last.ids[at] ?? "", active: owner });
    if (!before) return undefined;
    edits.push({ before: before.seenBy(active.language.name), after: after.seenBy(active.language.name) });
  }
  return edits;
}
