import { pathMatcher, type WrittenMaps } from "orchestration-kit";
import type { Journal } from "../../engine/index.ts";
import { allowsHits, type Options } from "./options.ts";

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
