// What comes with an agent's search: the code that its next read would have been for.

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
import { type FileBlock, Page, type Shown, type Space } from "./page.ts";
import { modelTest, nearestTests } from "./tests.ts";

/** A match this many times less likely than the best is seldom worth its tokens. */
const MAX_ODDS = { first: 25, later: 5 };
/** The share of the room that is kept for helpers, pointers and a test. */
const FOR_THE_REST = 0.25;
const WITH_POINTERS = 3;
/** In lines. A fault is often in the function that the best match hands its work to, in the same file. */
const MAX_HELPER = { inFile: 50, elsewhere: 14 };
const MAX_HELPERS = { first: 5, later: 2 };
const MAX_OTHERS = 6;

export interface SearchRequest extends Space {
  task: Prompt;
  /** The agent's later searches are narrower, and it holds the main code by then. */
  isFirst: boolean;
  wantsModelTest: boolean;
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
  const { isFirst } = request;
  const matches = matchesAmong(map, hits, request.task).filter(({ signals }) => isFirst || signals.hasHit);
  const [top] = matches;
  if (!top || (!isFirst && !page.lacks(top))) return NOTHING;
  const likely = matches.filter(({ score }) => score >= top.score - Math.log(MAX_ODDS[isFirst ? "first" : "later"]));
  // One long function is worth more whole than in the pieces that hold its hits.
  const { symbol: whole } = top;
  if (top.isPart && whole && isFirst && runs({ file: top.file, symbol: whole }))
    page.add({ ...top, line: whole.line, endLine: whole.endLine, isPart: false });
  // The best comes in any case. After it, two short functions are a better bet than one that is as likely and long.
  const worth = (match: Match) => (match === top ? Infinity : match.score - Math.log(page.costOf(match)));
  for (const match of likely.toSorted((a, b) => worth(b) - worth(a))) page.add(match, FOR_THE_REST * request.room);
  // Code that the agent has printed itself still needs its helpers and its test.
  const best = likely.filter((match) => !page.lacks(match));

  const subjects = best.flatMap(({ file, symbol }) => (symbol ? { file, symbol } : [])).slice(0, WITH_POINTERS);
  // Every test imports the files that hold types.
  const tested = best.filter(({ signals }) => !signals.isData).slice(0, 2);
  const tests = isFirst
    ? nearestTests(map, [...new Set(tested.map(({ file }) => file.path))], subjects).slice(0, 2)
    : [];
  const closing = tests.length > 0 ? [`Nearest tests: ${tests.map(quoted).join(", ")}`] : [];
  const others = likely.filter((match) => page.lacks(match)).slice(0, MAX_OTHERS);
  if (others.length > 0) closing.push(`Also matching, not shown: ${others.map(pointerTo).join(", ")}`);
  page.spend(closing.join("\n"));

  const paths = [...tests];
  for (const { file, line } of best.slice(0, WITH_POINTERS)) {
    const shown = page.shown.find((one) => one.file === file && one.line === line);
    if (shown) paths.push(...(await addCallers(map, page, shown)));
  }
  const testFile = request.wantsModelTest ? map.file(tests[0] ?? "") : undefined;
  const model =
    testFile &&
    modelTest(
      map,
      testFile.path,
      subjects.map(({ symbol }) => symbol.name),
    );
  if (model) page.add({ ...model, file: testFile, symbol: undefined, isPart: false });
  const helpers = (await helpersOf(map, best.slice(0, 2))).filter((helper) => page.lacks(helper));
  for (const helper of helpers.slice(0, MAX_HELPERS[isFirst ? "first" : "later"])) page.add(helper);
  if (page.shown.length === 0) return NOTHING;
  return { text: [page.text(), ...closing].join("\n"), sent: page.sent, paths };
}

const pointerTo = ({ file, symbol, line, endLine }: Match): string =>
  `${symbol ? `${qualifiedName(symbol)} ` : ""}${quoted(file.path)}:${lineRange({ line, endLine })}`;

/** Returns the callers' paths. */
async function addCallers(map: CodeMap, page: Page, { file, symbol, isPart, notes }: Shown): Promise<string[]> {
  const found = symbol && !isPart ? await callersOf(map, { file, symbol }) : {};
  const [note] = describeCallers({ ...found, path: file.path });
  if (!note || !found.callers?.length || !page.spend(note)) return [];
  notes.push(note);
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
