import { useState } from "preact/hooks";
import type { RunView } from "../protocol.ts";
import { type RunProps, Section, timeOf } from "./parts.tsx";

export function Merges({ run, show }: RunProps) {
  return (
    <Section title="Merges" aside={run.merges.length === 0 ? "none yet" : ""}>
      <ol class="entries merges">
        {run.merges.map(({ id, at, by, kind, text }) => (
          <li key={id}>
            <time>{timeOf(at)}</time>
            <button type="button" class="link" onClick={() => show(by)}>
              {by}
            </button>
            <span class={kind === "merge" ? "good" : "bad"}>{kind === "merge" ? "merged" : "sent back"}</span>
            <Folded text={text} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function Log({ run }: { run: RunView }) {
  const [words, setWords] = useState("");
  const entries = run.log.filter(({ by, kind, text }) =>
    `${by} ${kind} ${text}`.toLowerCase().includes(words.toLowerCase()),
  );
  return (
    <Section title="Log" aside={`the latest ${run.log.length}`}>
      <input
        type="search"
        aria-label="Filter the log"
        placeholder="Filter"
        onInput={({ currentTarget }) => setWords(currentTarget.value)}
      />
      <ol class="entries">
        {entries.map(({ id, at, by, kind, text }) => (
          <li key={id}>
            <time>{timeOf(at)}</time>
            <strong>{by}</strong>
            <span class="quiet">{kind}</span>
            <Folded text={text} />
          </li>
        ))}
      </ol>
    </Section>
  );
}

const SHORT = 100;

function Folded({ text }: { text: string }) {
  if (text.length <= SHORT && !text.includes("\n")) return <span class="text">{text}</span>;
  return (
    <details class="text">
      <summary>{text.slice(0, SHORT).split("\n")[0]}…</summary>
      {text}
    </details>
  );
}
