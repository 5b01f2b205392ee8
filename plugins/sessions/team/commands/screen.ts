// The overview as a screen: first the run, then the seats, what is finished, and last what waits for the user.

import path from "node:path";
import { stripVTControlCharacters, styleText } from "node:util";
import { printable } from "orchestration-kit";
import { oneLine, thousands } from "../../common/text.ts";
import { dollars, MINUTE } from "../team.ts";
import type { Overview, SeatView } from "./overview.ts";

type Style = "bold" | "dim" | "green" | "yellow" | "red";

const STYLES: Record<string, Style> = {
  ...{ working: "green", "in-chat": "green", running: "green", finished: "dim", cancelled: "dim" },
  ...{ blocked: "yellow", "rate-limited": "yellow", restarting: "yellow", stopped: "yellow", unknown: "yellow" },
  ...{ merging: "green", paused: "yellow", stalled: "red", failed: "red", stuck: "red", "out-of-budget": "red" },
};
const LATEST_MAIL = 3;
const PIPED_WIDTH = 100;
/** With less room than this beside its row, what a seat is doing gets a line of its own. */
const LEAST_DETAIL = 16;
const TITLES = ["SEAT", "STATE", "STEP", "CONTEXT", "COST", "GEN", "WORKER"];
const NUMERIC = ["CONTEXT", "COST", "GEN"];
/** The columns that a narrow terminal does without, in the order in which they go. */
const DISPENSABLE = ["GEN", "CONTEXT", "STEP", "COST", "WORKER"];

export function screen(
  { run, branch, seats, parked, mail }: Overview,
  { width: terminalWidth = Infinity, colours = false, now = Date.now() } = {},
) {
  const width = Number.isFinite(terminalWidth) ? terminalWidth : PIPED_WIDTH;
  const paint = (style: Style | undefined, text: string) => (colours && style ? styleText(style, text) : text);
  const shorten = (text: string, used: number) => oneLine(printable(text), Math.max(1, width - used - 1));
  const section = (title: string, lines: string[]) => (lines.length > 0 ? ["", paint("bold", title), ...lines] : []);
  const wrapped = (text: string) => wrap(printable(text), width - 4).map((line) => `    ${line}`);

  const tasks = seats.filter(({ role, branch }) => role === "orchestrator" || branch);
  const finished = tasks.filter(({ state }) => state === "finished");
  const hasFailedLeader = seats.some(
    ({ role, state, report }) => role === "supervisor" && state === "failed" && !report,
  );
  const whileRunning = run.pausedUntil > now ? "paused" : hasFailedLeader ? "stalled" : "running";
  const state = run.state === "running" ? whileRunning : run.state;
  const runningUsd = seats.reduce((sum, { turnCostUsd }) => sum + (turnCostUsd ?? 0), 0);
  const heading = [
    paint("bold", printable(path.basename(run.plan))),
    paint(STYLES[state], state),
    `${finished.length} of ${tasks.length + run.unspawned.length} tasks finished`,
    `${costOf(run.spentUsd, runningUsd)} of ${dollars(run.budgetUsd)}`,
    `began ${span(now - run.startedAt)} ago`,
  ];
  const tree = treeOf(seats, null, "");
  const rows = tree.map(([label, seat]) => [
    label,
    paint(STYLES[seat.state], seat.state),
    seat.state === "finished" ? "" : (seat.step ?? ""),
    contextOf(seat),
    costOf(seat.costUsd, seat.turnCostUsd),
    String(seat.generation),
    printable(seat.worker ?? ""),
  ]);
  const [top = "", ...lines] = seatTable(rows, terminalWidth);
  const withDetail = (line: string, at: number) => {
    const [label = "", seat] = tree[at] ?? [];
    const detail = seat?.detail ?? seat?.activity;
    if (!detail) return [line];
    const used = widthOf(line) + 2;
    const fits = width - used >= Math.min(LEAST_DETAIL, detail.length + 1);
    if (fits) return [`${line}  ${paint("dim", shorten(detail, used))}`];
    const stem = `${label.replace("├─", "│ ").replace("└─", "  ").replace(/\S+$/, "")}  `;
    return [line, stem + paint("dim", shorten(detail, stem.length))];
  };
  const summary = seats.find(({ parent, state }) => parent === null && state === "finished")?.report;
  const letters = mail.filter(({ text }) => !summary || !text.endsWith(summary)).slice(-LATEST_MAIL);
  const forPullRequest = run.state === "finished" ? ["For the pull request: orch team summary"] : [];
  const howToAnswer = wrap("Go through them with `orch team questions`, or: orch team answer ID TEXT", width - 2);

  return [
    ...joined(heading, " · ", terminalWidth),
    ...joined(branch ? [`Finished work is on ${paint("green", branch)}`, ...forPullRequest] : [], ". ", terminalWidth),
    ...noticeOf(run, now).flatMap((notice) => wrap(notice, width).map((line) => paint("yellow", line))),
    "",
    paint("dim", top),
    ...lines.flatMap(withDetail),
    ...(run.unspawned.length > 0 ? [paint("dim", shorten(`Not spawned: ${run.unspawned.join(", ")}`, 0))] : []),
    ...section(
      "Finished",
      finished.flatMap(({ address, branch, report }) => [
        `  ${address}, on ${paint("green", branch ?? "")}`,
        ...reportLines(report ?? "").map((line) => `    ${shorten(line, 4)}`),
      ]),
    ),
    ...section("Summary", summary ? wrapped(summary) : []),
    ...section(
      "Mail for you",
      letters.flatMap(({ from, text, sentAt }) => [`  from ${from}, ${span(now - sentAt)} ago`, ...wrapped(text)]),
    ),
    ...section(
      "Parked for you",
      parked.flatMap(({ id, from, others = [], text }) => [
        `  ${paint("yellow", id)} from ${[from, ...others].join(", ")}`,
        ...wrapped(text),
      ]),
    ),
    ...(parked.length > 0 ? howToAnswer.map((line) => `  ${line}`) : []),
  ].join("\n");
}

/** A table that the terminal wraps cannot be read. So it loses the task's name in an implementer's, and then columns. */
function seatTable(rows: string[][], width: number): string[] {
  const unused = rows.some((row) => row[TITLES.indexOf("WORKER")]) ? [] : ["WORKER"];
  const layOut = (cells: string[][], dropped: string[]) => {
    const keep = (row: string[]) => row.filter((_, at) => ![...dropped, ...unused].includes(TITLES[at] ?? ""));
    const numeric = NUMERIC.map((title) => keep(TITLES).indexOf(title));
    return columns([TITLES, ...cells].map(keep), numeric);
  };
  const short = rows.map(([label = "", ...rest]) => [label.replace(/\S+\//, "…/"), ...rest]);
  let lines = layOut(rows, []);
  for (let count = 0; count <= DISPENSABLE.length && lines.some((line) => widthOf(line) > width); count++)
    lines = layOut(short, DISPENSABLE.slice(0, count));
  return lines;
}

/** As many parts to a line as fit. */
function joined(parts: string[], separator: string, width: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const fits = lines.length > 0 && widthOf(lines.at(-1) + separator + part) <= width;
    lines.push(fits ? lines.pop() + separator + part : part);
  }
  return lines;
}

/** Its first line, and its last few, which are where warnings about the work stand. */
function reportLines(report: string): string[] {
  const lines = report.split("\n").filter((line) => line.trim());
  return lines.length > 4 ? [`${lines[0]} …`, ...lines.slice(-3)] : lines;
}

/** A running turn's part is an estimate. */
const costOf = (settledUsd: number, runningUsd: number | null) =>
  `${runningUsd ? "~" : ""}${dollars(settledUsd + (runningUsd ?? 0))}`;

function contextOf({ contextTokens, state }: SeatView): string {
  if (state === "finished" || state === "cancelled" || (state === "waiting" && contextTokens === null)) return "";
  return contextTokens === null ? "unknown" : thousands(contextTokens);
}

export function noticeOf(run: Overview["run"], now: number): string[] {
  const { state, isLoopAlive, isLoopOutdated, pausedUntil, outage } = run;
  if (state === "stopped") return ["To carry on: orch team resume"];
  if (state === "out-of-budget") return ["To carry on, give a larger total: orch team resume --budget USD"];
  if (state === "running" && !isLoopAlive)
    return ["The loop is not running, so no seat will wake. Run: orch team resume"];
  if (state === "running" && isLoopOutdated)
    return ["The loop still runs an older or other version. To replace it: orch team resume"];
  if (state !== "running" || pausedUntil <= now) return [];
  const wait = span(pausedUntil - now);
  return [
    outage
      ? `The API is failing (${oneLine(printable(outage), 30)}). Seats try again in ${wait}.`
      : `Rate-limited: seats wake in ${wait}.`,
  ];
}

/** A finished task's implementers are left out, so that days of work still fit a screen. */
function treeOf(seats: SeatView[], parent: string | null, indent: string): [label: string, seat: SeatView][] {
  const children = seats.filter((seat) => seat.parent === parent);
  return children.flatMap((seat, at) => {
    const [twig, stem] = parent === null ? ["", ""] : at === children.length - 1 ? ["└─ ", "   "] : ["├─ ", "│  "];
    const isFolded = seat.role === "orchestrator" && seat.state === "finished";
    const below = treeOf(seats, seat.address, indent + stem);
    const costUsd = isFolded ? below.reduce((sum, [, child]) => sum + child.costUsd, seat.costUsd) : seat.costUsd;
    return [[indent + twig + seat.address, { ...seat, costUsd }], ...(isFolded ? [] : below)];
  });
}

const widthOf = (text: string) => stripVTControlCharacters(text).length;

/** @param numeric The columns to align to the right. */
export function columns(rows: string[][], numeric: number[] = []): string[] {
  const widths = (rows[0] ?? []).map((_, at) => Math.max(...rows.map((row) => widthOf(row[at] ?? ""))));
  const pad = (cell: string, at: number) => {
    const space = " ".repeat((widths[at] ?? 0) - widthOf(cell));
    return numeric.includes(at) ? space + cell : cell + space;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

export function wrap(text: string, width: number): string[] {
  const pieces = new RegExp(`\\S.{0,${Math.max(20, width) - 1}}(?=\\s|$)|\\S+`, "g");
  return text.split("\n").flatMap((line) => line.match(pieces)?.map((piece) => piece.trimEnd()) ?? []);
}

function span(milliseconds: number): string {
  const minutes = Math.floor(milliseconds / MINUTE);
  if (minutes < 1) return `${Math.ceil(milliseconds / 1000)}s`;
  if (minutes < 60) return `${minutes}m`;
  const hours = Math.floor(minutes / 60);
  return hours < 24 ? `${hours}h ${minutes % 60}m` : `${Math.floor(hours / 24)}d ${hours % 24}h`;
}
