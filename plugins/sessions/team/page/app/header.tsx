import type { RunView } from "../protocol.ts";
import { State, timeOf, useAction } from "./parts.tsx";

export function Header({ run, choose }: { run: RunView; choose(id: string): void }) {
  const { act, outcome } = useAction(run);
  const { pullRequest } = run;
  const resume = (event: Event) => {
    event.preventDefault();
    act({ kind: "resume", budget: Number(new FormData(event.target as HTMLFormElement).get("budget")) });
  };
  return (
    <header>
      <div class="heading">
        <h1>{run.title}</h1>
        <p class="facts">
          <State state={run.state} />
          <code>{run.branch}</code>
          <span>began {timeOf(run.startedAt)}</span>
          {pullRequest && /^https?:/.test(pullRequest.url) && (
            <a href={pullRequest.url} rel="noreferrer">
              Pull request #{pullRequest.number}
            </a>
          )}
        </p>
      </div>
      <div class="row">
        {run.runs.length > 1 && (
          <select aria-label="Run" value={run.id} onChange={({ currentTarget }) => choose(currentTarget.value)}>
            {run.runs.map(({ id, title }) => (
              <option key={id} value={id}>
                {id}: {title}
              </option>
            ))}
          </select>
        )}
        {run.isLatest && run.canResume && (
          <form class="row" onSubmit={resume}>
            <label>
              Budget $ <input name="budget" type="number" min="0" step="any" required defaultValue={run.budgetUsd} />
            </label>
            <button type="submit" class="primary">
              Resume
            </button>
          </form>
        )}
        {run.isLatest && run.state === "running" && (
          <button
            type="button"
            onClick={() => confirm("End every session? All work is kept.") && act({ kind: "stop" })}
          >
            Stop
          </button>
        )}
      </div>
      {run.notice && <p class="banner warn">{run.notice}</p>}
      {outcome}
    </header>
  );
}
