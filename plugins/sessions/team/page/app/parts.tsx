// Small pieces that every section uses.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Action, RunView } from "../protocol.ts";
import { post } from "./server.ts";

export interface RunProps {
  run: RunView;
  /** Opens a seat's panel. */
  show(address: string): void;
}

const TONES = {
  busy: ["running", "working", "in-chat", "merging"],
  good: ["finished"],
  warn: ["blocked", "stopped", "paused", "rate-limited", "restarting", "unknown"],
  bad: ["failed", "stuck", "out-of-budget"],
};

export const toneOf = (state: string) =>
  Object.entries(TONES).find(([, states]) => states.includes(state))?.[0] ?? "quiet";
export const dollars = (amount: number) => `$${amount.toFixed(2)}`;
export const thousands = (tokens: number) => `${Math.round(tokens / 1000)}k`;

/** With the weekday, unless it is today. */
export function timeOf(at: number): string {
  const date = new Date(at);
  const weekday = date.toDateString() === new Date().toDateString() ? undefined : "short";
  return date.toLocaleString([], { weekday, hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

export const State = ({ state }: { state: string }) => <span class={`state ${toneOf(state)}`}>{state}</span>;

export function Section({ title, aside, children }: { title: string; aside?: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h2>
        {title} <small>{aside}</small>
      </h2>
      {children}
    </section>
  );
}

/** `act` resolves to whether the action was taken. `outcome` says what came of it, where it was asked for. */
export function useAction(run: RunView) {
  const [result, setResult] = useState({ text: "", isError: false });
  const [isBusy, setBusy] = useState(false);
  async function act(action: Action): Promise<boolean> {
    if (isBusy) return false;
    setBusy(true);
    const next = await post(run.id, action).then(
      (text) => ({ text, isError: false }),
      (error: Error) => ({ text: error.message, isError: true }),
    );
    setResult(next);
    setBusy(false);
    return !next.isError;
  }
  const outcome = <output class={result.isError ? "bad" : "quiet"}>{isBusy ? "…" : result.text}</output>;
  return { act, outcome };
}

interface ComposerProps {
  label: string;
  button: string;
  /** The text is kept unless this resolves to true. */
  onSend(text: string): Promise<boolean>;
}

export function Composer({ label, button, onSend }: ComposerProps) {
  const [text, setText] = useState("");
  const submit = async (event: Event) => {
    event.preventDefault();
    if (await onSend(text)) setText("");
  };
  return (
    <form class="composer" onSubmit={submit}>
      <textarea
        aria-label={label}
        placeholder={label}
        rows={1}
        required
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
        onKeyDown={(event) =>
          event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.currentTarget.form?.requestSubmit()
        }
      />
      <button type="submit">{button}</button>
    </form>
  );
}
