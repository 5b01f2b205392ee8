// One seat: what it does now, its diff, its report and its task, and the ways to steer it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { RunView, SeatDetail, SeatView } from "../protocol.ts";
import { Composer, State, useAction } from "./parts.tsx";
import { usePolled } from "./server.ts";

const DIFF_EVERY_MS = 5000;

export function SeatPanel({ run, seat, onClose }: { run: RunView; seat: SeatView; onClose(): void }) {
  const { address, state, isClosed } = seat;
  const dialog = useRef<HTMLDialogElement>(null);
  // A modal dialog keeps the focus inside, closes on Escape, and gives the focus back.
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const [tab, setTab] = useState(isClosed ? "Report" : "Live");
  const { act, outcome } = useAction(run);
  const query = { run: String(run.id), seat: address };
  const { data } = usePolled<SeatDetail>("seat", query);
  const cancel = () => confirm(`Cancel ${address}? Its work is kept.`) && act({ kind: "cancel", address });
  return (
    <dialog ref={dialog} aria-label={address} onClose={onClose}>
      <div class="row">
        <h2>
          {address} <State state={state} />
        </h2>
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
      </div>
      <nav>
        {["Live", ...(seat.hasBranch ? ["Diff"] : []), "Report", "Task"].map((name) => (
          <button key={name} type="button" class="tab" aria-pressed={name === tab} onClick={() => setTab(name)}>
            {name}
          </button>
        ))}
      </nav>
      <div key={tab} class={tab === "Live" ? "pane live" : "pane"}>
        {tab === "Live" && data && <Live activities={data.activities} />}
        {tab === "Diff" && <Diff query={query} />}
        {tab === "Report" && data && <p class="text">{data.report ?? "It has not reported yet."}</p>}
        {tab === "Task" && <p class="text">{data?.brief}</p>}
      </div>
      {run.isLatest && (
        <div class="row">
          <Composer
            label={isClosed ? "What it should do" : `Mail to ${address}`}
            button={isClosed ? "Reopen" : "Send"}
            onSend={(text) => act({ kind: isClosed ? "reopen" : "send", address, text })}
          />
          {seat.canCancel && (
            <button type="button" class="bad" onClick={cancel}>
              Cancel seat
            </button>
          )}
        </div>
      )}
      {outcome}
    </dialog>
  );
}

function Live({ activities }: Pick<SeatDetail, "activities">) {
  if (activities.length === 0) return <p class="quiet">It has said nothing yet.</p>;
  return (
    <ol>
      {activities.map(({ kind, text }, at) => (
        <li key={at} class={`text ${kind}`}>
          {text}
        </li>
      ))}
    </ol>
  );
}

function Diff({ query }: { query: Record<string, string> }) {
  const { data, error } = usePolled<string>("diff", query, DIFF_EVERY_MS);
  if (!data) return <p class="quiet">{error ?? (data === "" ? "It has changed nothing yet." : "…")}</p>;
  return (
    <div>
      {data.split(/^(?=diff --git )/m).map((patch, at) => (
        <Patch key={at} patch={patch} />
      ))}
    </div>
  );
}

const LINE_CLASSES: Record<string, string> = { "+": "added", "-": "removed", "@": "quiet" };

function Patch({ patch }: { patch: string }) {
  const [heading = "", ...lines] = patch.trimEnd().split("\n");
  // A rename or a binary file has no hunk, and its header is all there is to show.
  const firstHunk = Math.max(
    0,
    lines.findIndex((line) => line.startsWith("@@")),
  );
  return (
    <details open class="patch">
      <summary>{heading.replace(/^diff --git .* "?b\//, "")}</summary>
      <pre>
        {lines.slice(firstHunk).map((line, at) => (
          <div key={at} class={LINE_CLASSES[line.charAt(0)]}>
            {line}
          </div>
        ))}
      </pre>
    </details>
  );
}
