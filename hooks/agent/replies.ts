// Collects what the plugins say about one event, and joins it into one answer that the client will take.
import type { Adapter, Answer, HookCall } from "./adapter.ts";
import { safeId } from "./json.ts";
import type { SessionMemory } from "./memory.ts";

const SEPARATOR = "\n\n";

export class Replies {
  /** The same warning on every tool call would bury the user in noise. */
  readonly reachesUser: boolean;
  readonly #adapter: Adapter;
  readonly #memory: SessionMemory;
  readonly #isStop: boolean;
  readonly #isMute: boolean | undefined;
  /** The name under which text waits for an event that can carry it. */
  readonly #unsaid: string;
  readonly #said: string[];
  readonly #objections: string[] = [];
  readonly #forSubagent: string[] = [];
  readonly #warnings: string[] = [];
  #ifLate = "";

  constructor(adapter: Adapter, { event, subagent }: HookCall, memory: SessionMemory) {
    this.reachesUser = event.name === "prompt" || (event.name === "start" && event.reason !== "subagent");
    this.#adapter = adapter;
    this.#memory = memory;
    this.#isStop = event.name === "stop";
    this.#isMute = adapter.isMuteOn?.(event);
    this.#unsaid = subagent ? `${safeId(subagent)}.unsaid` : "unsaid";
    this.#said = this.#isMute === false ? [memory.take(this.#unsaid) ?? []].flat() : [];
  }

  say = (text: string): void => void this.#said.push(text);
  object = (reason: string): void => void this.#objections.push(reason);
  tellSubagent = (text: string): void => void this.#forSubagent.push(text);
  warn = (message: string): void => void this.#warnings.push(message);
  /** Only the first warning is shown. */
  warnFirst = (message: string): void => void this.#warnings.unshift(message);

  sayIfLate = (text: string): void => {
    this.#ifLate = text;
  };

  room = (): number =>
    this.#adapter.maxText - this.#said.reduce((sum, text) => sum + Buffer.byteLength(text) + SEPARATOR.length, 0);

  /** The deadline has passed. */
  cutShort(): void {
    if (this.#ifLate) this.say(this.#ifLate);
    this.warn("the hook ran out of time, and sent what it had.");
  }

  answer(): Answer {
    const memory = this.#memory;
    if (this.#isMute && this.#said.length > 0) {
      memory.write(this.#unsaid, this.#joined([memory.read(this.#unsaid) ?? [], this.#said].flat()) ?? "");
    }
    const objection = this.#joined(this.#objections);
    if (this.#isStop && objection) memory.write("hold", objection);
    const [warning] = this.reachesUser ? this.#warnings : [];
    return {
      context: this.#isMute ? undefined : this.#joined(this.#said),
      forSubagent: this.#joined(this.#forSubagent),
      [this.#isStop ? "hold" : "refusal"]: objection,
      warning: warning && `orch: ${warning}`,
    };
  }

  #joined(texts: string[]): string | undefined {
    const text = texts.join(SEPARATOR);
    const { read } = new TextEncoder().encodeInto(text, new Uint8Array(this.#adapter.maxText));
    return text.slice(0, read) || undefined;
  }
}
