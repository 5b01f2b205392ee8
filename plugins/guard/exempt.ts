import path from "node:path";
import { pathMatcher, readPlainFile, type WrittenMaps } from "orchestration-kit";
import { hasHit, type Journal } from "../../engine/index.ts";
import { allowsHits, type Options } from "./options.ts";
import type { Gate } from "./searches.ts";

/** Like tests and configs, these are read for what they say or set up, and not to find one's way round the source. */
const DOCS_AND_TEST_TOOLS = /^docs?\/|(?:^|\/)(?:test|__mocks__)\//;

/** Whether a mapped file is open to this agent even while the gate is closed. */
export function exemption(journal: Journal, options: Options, maps: WrittenMaps): (path: string) => boolean {
  const isAllowed = pathMatcher(options.allow);
  const named = journal.all("named").flatMap(({ paths }) => paths);
  const open = new Set([
    ...maps.tests,
    ...maps.configs,
    ...journal.all("edited").flatMap(({ paths }) => paths),
    ...(allowsHits(options) ? (journal.last("task")?.leads ?? []).map(({ path }) => path) : []),
    ...(allowsHits(options) && !options.strict ? journal.all("shown").flatMap(({ paths }) => paths) : []),
  ]);
  const opened = options.strict ? [] : journal.all("opened").flatMap(({ paths }) => paths);
  const wasOpened = (path: string) => opened.some((place) => path === place || path.startsWith(`${place}/`));
  // The user may have given less of the path than the map has, or more.
  const wasNamed = (path: string) => named.some((name) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`));
  return (path) =>
    open.has(path) || DOCS_AND_TEST_TOOLS.test(path) || isAllowed(path) || wasNamed(path) || wasOpened(path);
}

/**
 * Whether a read of this file is no blind one: it is a lead, is named after a keyword of the task, is imported by a file
 * that was read, or holds a hit of a search. That search's result may not be in yet, since calls run side by side.
 */
export function isLedTo(root: string, file: string, { journal, options, maps }: Gate): boolean {
  if (allowsHits(options)) {
    const words = path.posix.parse(file).name.split(/[^\p{L}\p{N}]+|(?<=\p{Ll})(?=\p{Lu})/u);
    const keywords = journal.keywords();
    if (words.some((word) => keywords.includes(word.toLowerCase()))) return true;
    if (journal.last("task")?.leads.some((lead) => lead.path === file)) return true;
    if (!options.strict && journal.all("pointed", "prompt").some(({ paths }) => paths.includes(file))) return true;
  }
  const opened = options.strict ? [] : journal.all("opened", "task").flatMap(({ paths }) => paths);
  if (opened.some((importer) => maps.imports(importer, file))) return true;
  const sought = journal.all("sought", "task");
  const text = sought.length > 0 && readPlainFile(path.join(root, file))?.toLowerCase();
  return !!text && sought.some(({ literals }) => hasHit(literals, text));
}
