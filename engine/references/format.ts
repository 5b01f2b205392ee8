import { count } from "../text/count.ts";
import { clipped, quoted } from "../text/lines.ts";
import type { Mention } from "./mentions.ts";

const MAX_TEXT = 140;

export const MENTIONS_TITLE = "Mentions, in text that no reader accounts for";

export const formatMention = ({ path, line, text }: Mention): string =>
  `${quoted(path)}:${line}: ${clipped(text, MAX_TEXT)}`;

/** For the end of a summary, which must not say "no use" without it. */
export const andMentions = (mentions: readonly Mention[]): string =>
  mentions.length > 0 ? `, and ${count(mentions.length, "mention")}` : "";

/** The files among these of which no line is shown: excluded, minified or skipped ones. */
export function withoutMentions(paths: readonly string[], mentions: readonly Mention[]): string[] {
  const shown = new Set(mentions.map(({ path }) => path));
  return paths.filter((path) => !shown.has(path));
}
