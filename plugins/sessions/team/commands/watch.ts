// What the seats say and do, as it happens.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { styleText } from "node:util";
import { type CommandContext, printable, UserError } from "orchestration-kit";
import { isAlive } from "../../common/process.ts";
import { oneLine } from "../../common/text.ts";
import { storeFolder } from "../../store/place.ts";
import { turnFile } from "../host/runner.ts";
import { launcherOf, openTeam } from "./open.ts";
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

/** The loop removes a turn's file as soon as the turn has ended well. An open descriptor still reads its last lines. */
class Tail {
  readonly descriptor: number;
  #rest = Buffer.alloc(0);

  constructor(file: string) {
    this.descriptor = fs.openSync(file, "r");
  }

  newLines(): string[] {
    const bytes = Buffer.concat([this.#rest, fs.readFileSync(this.descriptor)]);
    const end = bytes.lastIndexOf("\n") + 1;
    this.#rest = bytes.subarray(end);
    return bytes.subarray(0, end).toString().split("\n");
  }
}

export async function watch(address: string | undefined, { project, terminal }: CommandContext) {
  if (!terminal) throw new UserError("watch needs a terminal.", "Use `orch team status`.");
  const team = openTeam(project);
  const launcher = await launcherOf(project);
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
      try {
        tails.set(turn.id, { seat: turn.seat, tail: new Tail(turnFile(storeFolder(project), turn)) });
      } catch {
        // The turn has no output file: it has not begun, has just ended, or is a chat, which prints to its own terminal.
      }
    }
    for (const [id, { seat, tail }] of tails) {
      for (const { kind, text } of recent(tail.newLines().flatMap(launcher.activities)))
        print(seat, kind, withinFolder(team.seat(seat), text));
      if (open.some((turn) => turn.id === id)) continue;
      fs.closeSync(tail.descriptor);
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
