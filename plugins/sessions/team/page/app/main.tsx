// The run's page. All text reaches the document as text nodes, so nothing that a seat writes is markup.
import { render } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { RunView } from "../protocol.ts";
import { Cost } from "./cost.tsx";
import { Header } from "./header.tsx";
import { Log, Merges } from "./log.tsx";
import { Plan } from "./plan.tsx";
import { SeatPanel } from "./seat-panel.tsx";
import { Seats } from "./seats.tsx";
import { usePolled } from "./server.ts";
import { Waiting } from "./waiting.tsx";

function Page() {
  const [chosen, choose] = useState("");
  const [shown, show] = useState("");
  const { data: run, error } = usePolled<RunView>("run", { run: chosen });
  const waiting = run?.questions.length ? `(${run.questions.length}) ` : "";
  useEffect(() => {
    document.title = `${waiting}${run?.title ?? "orch team"}`;
  }, [waiting, run?.title]);
  const seat = run?.seats.find(({ address }) => address === shown);
  return (
    <>
      {error && (
        <p class="banner bad" role="alert">
          {error}
        </p>
      )}
      {run && <Header run={run} choose={choose} />}
      {run && (
        <main key={run.id}>
          {run.isLatest && <Waiting run={run} show={show} />}
          <div class="pair">
            <Plan run={run} show={show} />
            <Seats run={run} show={show} />
          </div>
          <div class="pair">
            <Cost run={run} />
            <Merges run={run} show={show} />
          </div>
          <Log run={run} />
          {seat && <SeatPanel key={seat.address} run={run} seat={seat} onClose={() => show("")} />}
        </main>
      )}
    </>
  );
}

render(<Page />, document.body);
