import type { RunView } from "../protocol.ts";
import { dollars, Section, timeOf } from "./parts.tsx";

/** The chart is 100 by 100, and is stretched to its box. */
export function Cost({ run: { costs, spentUsd, budgetUsd, startedAt, endedAt } }: { run: RunView }) {
  const xOf = (at: number) => Math.min(100, (100 * (at - startedAt)) / Math.max(1, endedAt - startedAt));
  const yOf = (usd: number) => 100 - (98 * usd) / Math.max(budgetUsd, spentUsd);
  const line = `M0 100${costs.map(({ at, usd }) => `H${xOf(at)}V${yOf(usd)}`).join("")}H100V${yOf(spentUsd)}`;
  const total = `${dollars(spentUsd)} of ${dollars(budgetUsd)}`;
  return (
    <Section title="Cost" aside={total}>
      <p class="axis">
        <span>budget {dollars(budgetUsd)}</span>
      </p>
      <svg
        class="chart"
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        role="img"
        aria-label={`Cost over time: ${total}`}
      >
        <path class="area" d={`${line}V100Z`} />
        <path class="busy" d={line} />
        <path class="pending" d={`M0 ${yOf(budgetUsd)}H100`} />
      </svg>
      <p class="axis">
        <span>{timeOf(startedAt)}</span>
        <span>{timeOf(endedAt)}</span>
      </p>
    </Section>
  );
}
