// What the seats say and do, as it happens.
import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { type CommandContext, printable, UserError } from "orchestration-kit";
import { isAlive } from "../../common/process.ts";
import { oneLine } from "../../common/text.ts";
import type { Tail } from "../loop/world.ts";
import { openWorld } from "./loop.ts";
import { openTeam } from "./open.ts";
import { withinFolder } from "./overview.ts";
import { wrap } from "./screen.ts";

const POLL_MS = 200;
/** Of the log, and of each turn that is already running. */
const BACKLOG = 5;
const MAX_LINES = 3;
/** With less room than this beside a seat's name, the text starts on the next line. */
const LEAST_ROOM = 40;

type Style = "reset" | "dim" | "red" | "cyan" | "bold";
const LOOKS: Record<string, [Style, mark: string]> = { says: ["reset", ""], does: ["dim", "→ "], error: ["red", "! "] };

export async function watch(address: string | undefined, { project, terminal }: CommandContext) {
  if (!terminal) throw new UserError("watch needs a terminal.", "Use `orch team status`.");
  const team = openTeam(project);
  const world = await openWorld(project, team);
  if (address && !team.run.plan.tasks.some(({ name }) => name === address)) team.seat(address);
  const isWatched = (seat: string) => !address || `${seat}/`.startsWith(`${address}/`);
  const print = printerFor(terminal);

  const tails = new Map<number, { seat: string; tail: Tail }>();
  const isOver = () => team.refresh().state !== "running" || !isAlive(team.run.loop);
  let seen = 0;
  for (let isFirst = true; ; isFirst = false) {
    const isLast = isOver();
    const open = team.openTurns().filter(({ seat }) => isWatched(seat));
    const entries = team.store.log.after(seen).filter(({ run }) => run === team.run.id);
    seen = entries.at(-1)?.id ?? seen;
    const recent = <Item>(items: Item[]) => (isFirst ? items.slice(-BACKLOG) : items);
    for (const { by, kind, text, at } of recent(entries.filter(({ by }) => isWatched(by)))) print(by, kind, text, at);
    for (const turn of open.filter(({ id }) => !tails.has(id))) {
      const tail = world.runnerOf(team.seat(turn.seat)).follow(turn);
      if (tail) tails.set(turn.id, { seat: turn.seat, tail });
    }
    for (const [id, { seat, tail }] of tails) {
      for (const { kind, text } of recent(tail.next())) print(seat, kind, withinFolder(team.seat(seat), text));
      if (open.some((turn) => turn.id === id)) continue;
      tail.close();
      tails.delete(id);
    }
    if (isLast) break;
    await sleep(POLL_MS);
  }
  const { state } = team.run;
  return {
    state,
    text: state === "running" ? "The loop is not running. Run: orch team resume" : `The run is ${state}.`,
  };
}

export function printerFor({ output, wantsJson }: NonNullable<CommandContext["terminal"]>) {
  const paint = (style: Style, text: string) => (output.isTTY && output.hasColors() ? styleText(style, text) : text);
  return (address: string, kind: string, text: string, at = Date.now()): void => {
    if (wantsJson) return void output.write(`${JSON.stringify({ at: new Date(at), address, kind, text })}\n`);
    const time = new Date(at).toTimeString().slice(0, 8);
    const name = address.padEnd(11);
    const width = output.columns || 200;
    const used = `${time} ${name}  `.length;
    const isBeside = width - used >= LEAST_ROOM;
    const margin = " ".repeat(isBeside ? used : 2);
    const room = Math.max(20, width - margin.length - 1);
    const [style, mark] = LOOKS[kind] ?? ["cyan", `[${kind}] `];
    const shown = oneLine(printable(mark + text), kind === "does" ? room - 1 : MAX_LINES * room);
    const lines = wrap(shown, room).map((line) => paint(style, line));
    const gap = isBeside ? "  " : `\n${margin}`;
    output.write(`${paint("dim", time)} ${paint("bold", name)}${gap}${lines.join(`\n${margin}`)}\n`);
  };
}
