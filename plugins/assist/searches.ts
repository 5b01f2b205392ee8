import { remembered, type ToolResultEvent, type WrittenMaps } from "orchestration-kit";
import { withheldNotice } from "../../core/pipeline/withheld.ts";
import {
  type Access,
  codeForSearch,
  filesReached,
  type HeldLines,
  heldBy,
  hitsOf,
  holding,
  type Journal,
  markSent,
  noteHeld,
  printedIn,
  sourceSearches,
  taskOfSearch,
} from "../../engine/index.ts";

const TITLE = "The code round this search's best hits, as it is now. Edit by it; no need to read these lines again.";
/** Left for the plugins that speak after this one. */
const RESERVE = 300;
const MAX_OPENED = 300;

export async function afterSearch(
  event: ToolResultEvent,
  journal: Journal,
  accesses: Access[],
  maps: WrittenMaps,
): Promise<void> {
  const { project } = event;
  const searches = sourceSearches(project.root, accesses, maps.paths);
  if (searches.length === 0) return;
  // A pattern that git cannot run, or not in time, leaves the agent with its own result, which is no fault to report.
  const [hits, map] = await Promise.all([hitsOf(project.root, searches).catch(() => undefined), project.map()]);
  if (!hits?.size) return;

  const request = journal.last(event.subagent ? "delegated" : "request")?.text ?? "";
  const isFirst = markSent(journal, `${TITLE} ${request}`);
  if (isFirst) journal.add({ type: "searched" });
  const edited = journal.all("edited", "request", "subagent").flatMap(({ paths }) => paths);
  const wasHeld = holding(heldBy(journal, project.root, edited));
  const runsOf = printedIn(event.output ?? "");
  const printed = new Map<string, HeldLines[]>();
  const isPrinted = (path: string, at: number) =>
    remembered(printed, path, () => runsOf(path, map.show(path).lines)).some(
      ({ line, endLine }) => line <= at && at <= endLine,
    );
  const { text, sent, paths } = await codeForSearch(map, hits, {
    task: taskOfSearch(request, searches, project),
    room: event.room() - RESERVE - TITLE.length,
    has: (path, line) => wasHeld(path, line) || isPrinted(path, line),
    isFirst,
    hasReadToo: accesses.some((access) => readsSource(project.root, access, maps)),
    wantsModelTest: isFirst && journal.last("workflow")?.name !== "explain",
    wantsSibling: isFirst && journal.last("workflow")?.name === "feature",
  });
  // To open a file that a search has named is no blind read.
  const opened = [...sent.map(({ path }) => path), ...paths, ...hits.keys()].slice(0, MAX_OPENED);
  journal.add({ type: "shown", leads: [], paths: [...new Set(opened)] });
  noteHeld(journal, sent);
  if (text) event.say([TITLE, text, ...(map.withheld > 0 ? [withheldNotice(map.withheld)] : [])].join("\n\n"));
}

function readsSource(root: string, access: Access, { paths, tests }: WrittenMaps): boolean {
  if (access.does !== "look" || access.searches?.length || access.lists) return false;
  return filesReached(root, access, paths).named.some((file) => !tests.includes(file));
}
