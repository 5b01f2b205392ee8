import type { SeatView } from "../protocol.ts";
import { dollars, type RunProps, Section, State, thousands } from "./parts.tsx";

export function Seats({ run, show }: RunProps) {
  return (
    <Section title="Seats" aside="context against the threshold, and cost">
      <ul class="seats">
        {run.seats.map((seat) => (
          <li key={seat.address}>
            <button type="button" onClick={() => show(seat.address)}>
              <span class="who" style={{ paddingLeft: `${seat.depth * 10}px` }}>
                <strong title={seat.address}>{seat.address.split("/").at(-1)}</strong> <small>{remarkOn(seat)}</small>
              </span>
              <State state={seat.state} />
              <Context seat={seat} />
              <span class="figure">{dollars(seat.costUsd)}</span>
            </button>
          </li>
        ))}
      </ul>
    </Section>
  );
}

const remarkOn = ({ worker, generation, detail }: SeatView) =>
  [worker && `on ${worker}`, generation > 1 && `generation ${generation}`, detail].filter(Boolean).join(" · ");

function Context({ seat: { contextTokens, threshold, isClosed } }: { seat: SeatView }) {
  if (contextTokens === null || isClosed) return <span />;
  return (
    <span class="context">
      <small>
        {thousands(contextTokens)} / {thousands(threshold)}
      </small>
      <meter aria-label="Context" max={threshold} high={threshold * 0.8} optimum={0} value={contextTokens} />
    </span>
  );
}
