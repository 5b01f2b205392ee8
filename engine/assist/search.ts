// What comes with an agent's search: the code that its next read would have been for.

import { posix } from "node:path";
import type { CodeMap, Project } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { runs } from "../calls/calls.ts";
import { describeCallers } from "../excerpts/excerpt.ts";
import { callersOf } from "../excerpts/pointers.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { readPrompt } from "../prompt/prompt.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { collect } from "../references/values.ts";
import type { HeldLines } from "../session/holdings.ts";
import { quoted } from "../text/lines.ts";
import { lineRange, qualifiedName } from "../text/symbols.ts";
import { literalsOf } from "../tool-calls/pattern.ts";
import type { GrepHit, SourceSearch } from "./grep.ts";
import { type Match, matchesAmong } from "./matches.ts";
import { type FileBlock, Page, type Space } from "./page.ts";
import { modelTest, nearestTests } from "./tests.ts";

/**
 * `odds`: a match this many times less likely than the best is seldom worth its tokens. `matches` and `all` are the
 * shares of the room that may be filled by the matches after the best, and then by helpers.
 */
const LIMITS = {
  full: { odds: 25, matches: 0.75, all: 1, helpers: 5 },
  modest: { odds: 5, matches: 0.4, all: 0.5, helpers: 2 },
};
const WITH_POINTERS = 3;
/** In lines. A fault is often in the function that the best match hands its work to, in the same file. */
const MAX_HELPER = { inFile: 50, elsewhere: 14 };
const MAX_OTHERS = 6;
/** In bytes, for the lines that name tests and other matches. */
const FOR_CLOSING = 800;

export interface SearchRequest extends Space {
  task: Prompt;
  /** The agent's later searches are narrower, and it holds the main code by then. */
  isFirst: boolean;
  /** The same command printed source, so the agent has an idea of its own where to look. */
  hasReadToo: boolean;
  wantsModelTest: boolean;
  /** The task adds a feature, which is likely to be made after one that is there. */
  wantsSibling: boolean;
}

export interface SearchAnswer {
  /** Empty where there is nothing new to send. */
  text: string;
  sent: HeldLines[];
  /** The files that it points to. */
  paths: string[];
}

const NOTHING: SearchAnswer = { text: "", sent: [], paths: [] };

/** The pattern's words count as the task's too: they are the agent's own reading of it. */
export function taskOfSearch(request: string, searches: readonly SourceSearch[], project: Project): Prompt {
  const words = searches.flatMap(({ pattern, dialect }) => literalsOf(pattern, dialect).flat());
  return readPrompt(`${request}\n${words.join(" ")}`, project);
}

export async function codeForSearch(
  map: CodeMap,
  hits: ReadonlyMap<string, readonly GrepHit[]>,
  request: SearchRequest,
): Promise<SearchAnswer> {
  const page = new Page(map, request);
  const { isFirst, room } = request;
  const matches = matchesAmong(map, hits, request.task).filter(({ signals }) => isFirst || signals.hasHit);
  const [top] = matches;
  if (!top || (!isFirst && !page.lacks(top))) return NOTHING;
  const limits = LIMITS[isFirst && !request.hasReadToo && !top.file.test ? "full" : "modest"];
  const likely = matches.filter(({ score }) => score >= top.score - Math.log(limits.odds));
  addBest(page, top, isFirst);
  // Two short functions are a better bet than one that is as likely and long.
  const worth = (match: Match) => match.score - Math.log(page.costOf(match));
  for (const match of likely.toSorted((a, b) => worth(b) - worth(a))) page.add(match, (1 - limits.matches) * room);
  // Code that the agent has printed itself still needs its helpers and its test.
  const best = likely.filter((match) => !page.lacks(match));

  const subjects = best.flatMap(({ file, symbol }) => (symbol ? { file, symbol } : [])).slice(0, WITH_POINTERS);
  // Every test imports the files that hold types.
  const tested = new Set(best.flatMap(({ file, signals }) => (signals.isData ? [] : file.path)).slice(0, 2));
  const tests = isFirst ? nearestTests(map, [...tested], subjects).slice(0, 2) : [];
  const others = likely.filter((match) => page.lacks(match)).slice(0, MAX_OTHERS);
  const closing = [
    ...(tests.length > 0 ? [`Nearest tests: ${tests.map(quoted).join(", ")}`] : []),
    ...(others.length > 0 ? [`Also matching, not shown: ${others.map(pointerTo).join(", ")}`] : []),
  ];
  page.spend(closing.join("\n"));

  const callers = await collect(best.slice(0, WITH_POINTERS), (match) => addCallers(map, page, match));
  if (request.wantsModelTest) addModelTest(map, page, tests[0], subjects);
  const helpers = (await helpersOf(map, best.slice(0, 2))).filter((helper) => page.lacks(helper));
  for (const helper of helpers.slice(0, limits.helpers)) page.add(helper, (1 - limits.all) * room);
  const sibling = request.wantsSibling ? siblingOf(top, matches) : undefined;
  if (sibling) page.add(sibling);
  if (page.shown.length === 0) return NOTHING;
  return { text: [page.text(), ...closing].join("\n"), sent: page.sent, paths: [...tests, ...callers] };
}

/** It may take all the room. One long function is worth more whole than in the pieces that hold its hits. */
function addBest(page: Page, best: Match, isFirst: boolean): void {
  const { file, symbol, isPart, signals } = best;
  if (isPart && symbol && (isFirst || signals.named) && runs({ file, symbol }))
    page.add({ ...best, line: symbol.line, endLine: symbol.endLine, isPart: false }, FOR_CLOSING);
  page.add(best, FOR_CLOSING);
}

/** The same function for another case, such as another provider's `connect`: a namesake beside it that holds a hit. */
function siblingOf({ file, symbol }: Match, matches: readonly Match[]): Match | undefined {
  const isBeside = (other: Match) => other.file !== file && posix.dirname(other.file.path) === posix.dirname(file.path);
  return (
    symbol && matches.find((other) => other.symbol?.name === symbol.name && other.signals.hasHit && isBeside(other))
  );
}

function addModelTest(map: CodeMap, page: Page, path: string | undefined, subjects: Located[]): void {
  const file = map.file(path ?? "");
  const names = subjects.map(({ symbol }) => symbol.name);
  const model = file && modelTest(map, file.path, names);
  if (model) page.add({ ...model, file, symbol: undefined, isPart: false });
}

const pointerTo = ({ file, symbol, line, endLine }: Match): string =>
  `${symbol ? `${qualifiedName(symbol)} ` : ""}${quoted(file.path)}:${lineRange({ line, endLine })}`;

/** Returns the callers' paths. */
async function addCallers(map: CodeMap, page: Page, { file, symbol, isPart, line }: Match): Promise<string[]> {
  const shown = page.shown.find((one) => one.file === file && one.line === line);
  const found = shown && symbol && !isPart ? await callersOf(map, { file, symbol }) : {};
  const [note] = describeCallers({ ...found, path: file.path });
  if (!note || !found.callers?.length || !page.spend(note)) return [];
  shown?.notes.push(note);
  return found.callers.map(({ path }) => path);
}

/** A method of one statement is an accessor, whose name says it all. */
const isWorthShowing = ({ symbol: { line, endLine, parent } }: Located, most: number): boolean =>
  endLine - line < most && (!parent || endLine - line > 2);

/** The small functions that some code calls. */
async function helpersOf(map: CodeMap, shown: readonly FileBlock[]): Promise<FileBlock[]> {
  const calls = await collect(
    shown,
    async ({ file, line, endLine }) =>
      (await References.of(map).from(file, line, endLine, ({ kind }) => kind === "call")) ?? [],
  );
  const helpers = distinctBy(
    calls.flatMap(({ targets }) => targets.slice(0, 1)),
    ({ symbol }) => symbol,
  );
  const isNear = (helper: Located) => shown.some(({ file }) => file === helper.file);
  const holders = ({ symbol }: Located) => References.of(map).holdersOf(symbol.name).length;
  return (
    helpers
      .filter((helper) => runs(helper) && isWorthShowing(helper, MAX_HELPER[isNear(helper) ? "inFile" : "elsewhere"]))
      // The agent can guess what a helper does that all the repo uses.
      .sort((a, b) => Number(isNear(b)) - Number(isNear(a)) || holders(a) - holders(b))
      .map(({ file, symbol }) => ({ file, symbol, line: symbol.line, endLine: symbol.endLine, isPart: false }))
  );
}
