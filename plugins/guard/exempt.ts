import { pathMatcher } from "orchestration-kit";
import type { Journal } from "orchestration-kit/kits";
import type { Options } from "./options.ts";

/** Mapped, since they are code, and yet read for what they set or check rather than to find one's way. */
const NOT_SOURCE = [
  /^docs?\//,
  /(?:^|\/)(?:tests?|__tests__|__mocks__|[^/]+\.Tests?)\//,
  /\.(?:config|conf|test|spec)\.\w+$/,
  /(?:^|\/)(?:\.[^/]+|test_[^/]+\.py|[^/]+_test\.\w+|(?:setup|conftest|noxfile|settings|tests)\.py)$/,
];

/** Whether a mapped file is open to this agent even while the gate is closed. */
export function exemption(journal: Journal, options: Options): (path: string) => boolean {
  const isAllowed = pathMatcher(options.allow);
  const named = journal.all("named").flatMap(({ paths }) => paths);
  const open = new Set([
    ...journal.all("edited").flatMap(({ paths }) => paths),
    ...(options.allowHits ? (journal.last("task")?.leads ?? []).map(({ path }) => path) : []),
  ]);
  // The user may have given less of the path than the map has, or more.
  const wasNamed = (path: string) => named.some((name) => `/${path}`.endsWith(`/${name}`) || name.endsWith(`/${path}`));
  return (path) => open.has(path) || NOT_SOURCE.some((kind) => kind.test(path)) || isAllowed(path) || wasNamed(path);
}
