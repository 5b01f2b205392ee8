import { formatHit, formatMention, type Hit, type Mention } from "../../../engine/index.ts";

export const DEFAULT_BUDGET = 600;

export interface Answer {
  hits: Hit[];
  /** Whether the budget left good hits out. */
  truncated: boolean;
  /** A request was asked for that no mapped route serves, so the hits only share its words. */
  isUnrouted?: true;
  /** Where there are any: the best lines of the files that are not mapped. */
  mentions?: Mention[];
}

export const CUT_NOTE = "… more match: add words, or raise --budget";

export const UNROUTED_NOTE = "No mapped route serves that. These only share its words:";

export const formatTexts = (mentions: Mention[]): string =>
  ["In other files:", ...mentions.map(formatMention)].join("\n");

export function formatAnswer({ hits, truncated, isUnrouted, mentions }: Answer): string {
  if (hits.length === 0 && !truncated && !mentions) return "Nothing matches. Try other words for it.";
  return [
    ...(isUnrouted ? [UNROUTED_NOTE] : []),
    ...hits.map(formatHit),
    ...(mentions ? [formatTexts(mentions)] : []),
    ...(truncated ? [CUT_NOTE] : []),
  ].join("\n");
}
