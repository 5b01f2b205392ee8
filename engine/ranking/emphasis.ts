// How much each word of a query counts. In a sentence they are all alike, but a report has a subject, and then wanders.
import { saturated } from "./counting.ts";

/** The title is the first line, or the start of it. */
const TITLE = /^(?:\S+[^\S\n]*){1,24}/;
/** After the title, terms beyond this many count for less and less. */
const LEADING_TERMS = 16;
/** The weights were fitted to queries of about this many words. */
const USUAL_WORDS = 8;

export const titleOf = (text: string): string => TITLE.exec(text)?.[0] ?? "";

/** From 0 to 2, for the term at `place` among the query's terms. What a writer keeps coming back to matters. */
export function emphasisOf(place: number, isInTitle: boolean, timesInBody: number): number {
  const repeated = saturated(timesInBody, 1);
  return isInTitle ? 1 + repeated : repeated * Math.min(1, LEADING_TERMS / (place + 1));
}

/** From 0 to 1. More words find more, but are not that much more evidence, since they say the same thing again. */
export const scaleFor = (emphases: readonly number[]): number =>
  Math.min(1, Math.sqrt(USUAL_WORDS / emphases.reduce((sum, emphasis) => sum + emphasis, 0)));
