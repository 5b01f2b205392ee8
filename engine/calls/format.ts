import { printable } from "orchestration-kit";
import { clipped, quoted } from "../text/lines.ts";
import { lineRange, qualifiedName } from "../text/symbols.ts";
import type { Handover } from "./handovers.ts";
import type { Trace, TraceStep } from "./trace.ts";

const MAX_USERS = 6;
const MAX_HANDOVERS = 8;
const MAX_TEXT = 110;
const NO_CHAIN = {
  none: "No chain of calls leads there. It may be reached through an event, a callback or reflection.",
  "gave-up": "No chain was found before the search reached its limit. Start from a symbol that is nearer.",
};

export function formatTrace({ steps, outcome, truncated, handovers, unsearched }: Trace): string {
  const lines =
    outcome === undefined || outcome === "found"
      ? steps.map((step) => describeStep(step, outcome === "found"))
      : [NO_CHAIN[outcome]];
  if (steps.length === 1 && outcome === undefined) lines.push("It calls nothing that the repo declares.");
  if (handovers.length > 0)
    lines.push("Hands over to whoever else uses:", ...some(handovers.map(describeHandover), MAX_HANDOVERS));
  if (unsearched.length > 0)
    lines.push(
      `Not followed, as their language does not say what they call: ${some(unsearched.map(quoted), MAX_USERS).join(", ")}`,
    );
  if (truncated) lines.push("Deeper calls were cut: raise --limit, or trace one of the steps.");
  return printable(lines.join("\n"));
}

const some = (items: string[], most: number): string[] =>
  items.length > most + 1 ? [...items.slice(0, most), `… and ${items.length - most} more`] : items;

/** A chain is short enough to show each call's own line. */
function describeStep(step: TraceStep, isChain: boolean): string {
  const { depth, how, site } = step;
  const lead = how === "override" ? "runs as " : how === "guess" ? "perhaps " : "";
  const call = site
    ? isChain
      ? `, from line ${site.line}: ${clipped(site.text, MAX_TEXT)}`
      : ` (line ${site.line})`
    : "";
  return `${"  ".repeat(depth)}${lead}${qualifiedName(step)} ${quoted(step.path)}:${lineRange(step)}${call}`;
}

function describeHandover({ name, path, line, users }: Handover): string {
  const places = users.map((user) => `${quoted(user.path)}:${user.line}${user.in && ` in ${user.in}`}`);
  return `  ${name} (${quoted(path)}:${line}): ${some(places, MAX_USERS).join(", ")}`;
}
