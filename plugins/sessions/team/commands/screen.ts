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

export function screen(
  { run, branch, seats, parked, mail }: Overview,
  { width = 100, colours = false, now = Date.now() } = {},
) {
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
  const rows = treeOf(seats, null, "").map(([label, seat]) => [
    label,
    paint(STYLES[seat.state], seat.state),
    seat.state === "finished" ? "" : (seat.step ?? ""),
    contextOf(seat),
    costOf(seat.costUsd, seat.turnCostUsd),
    String(seat.generation),
  ]);
  const titles = ["SEAT", "STATE", "STEP", "CONTEXT", "COST", "GEN"].map((title) => paint("dim", title));
  const [top = "", ...lines] = columns([titles, ...rows], [3, 4, 5]);
  const details = treeOf(seats, null, "").map(([, { detail, activity }]) => detail ?? activity);
  const summary = seats.find(({ parent, state }) => parent === null && state === "finished")?.report;
  const letters = mail.filter(({ text }) => !summary || !text.endsWith(summary)).slice(-LATEST_MAIL);

  return [
    heading.join(" · "),
    ...(branch
      ? [
          `Finished work is on ${paint("green", branch)}${run.state === "finished" ? ". For the pull request: orch team summary" : ""}`,
        ]
      : []),
    ...noticeOf(run, now).map((notice) => paint("yellow", notice)),
    "",
    top,
    ...lines.map((line, at) =>
      details[at] ? `${line}  ${paint("dim", shorten(details[at], widthOf(line) + 2))}` : line,
    ),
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
    ...(parked.length > 0 ? ["  Go through them with `orch team questions`, or: orch team answer ID TEXT"] : []),
  ].join("\n");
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

function noticeOf({ state, isLoopAlive, pausedUntil, outage }: Overview["run"], now: number): string[] {
  if (state === "stopped") return ["To carry on: orch team resume"];
  if (state === "out-of-budget") return ["To carry on, give a larger total: orch team resume --budget USD"];
  if (state === "running" && !isLoopAlive)
    return ["The loop is not running, so no seat will wake. Run: orch team resume"];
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
