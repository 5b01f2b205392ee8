import { formatHit, type Hit } from "../../../engine/index.ts";

export const DEFAULT_BUDGET = 600;

export interface Answer {
  hits: Hit[];
  /** Whether the budget left good hits out. */
  truncated: boolean;
  /** A request was asked for that no mapped route serves, so the hits only share its words. */
  isUnrouted?: true;
}

export const CUT_NOTE = "… more match: add words, or raise --budget";

export const UNROUTED_NOTE = "No mapped route serves that. These only share its words:";

export function formatAnswer({ hits, truncated, isUnrouted }: Answer): string {
  if (hits.length === 0 && !truncated) return "Nothing matches. Try other words for it.";
  return [...(isUnrouted ? [UNROUTED_NOTE] : []), ...hits.map(formatHit), ...(truncated ? [CUT_NOTE] : [])].join("\n");
}
