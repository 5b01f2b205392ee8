// Turns Flow into TypeScript, by blanking what only Flow has. Every offset stays where it is.

import { offsetOf, tryParse } from "./oxc.ts";

/** Exact objects, maybe types, variance, inexact objects and a few keywords. None of them is valid JavaScript. */
const ONLY_FLOW =
  /(?<=\{)\|(?!\|)|(?<!\|)\|(?=\})|(?<=(?:[:<|=,]|=>) ?)\?(?=[\w({[$])|(?<=(?:^|[{|,;])[ \t]*(?:static )?)[+-](?=[\w$]+\??:|\[\w+:)|\.\.\.(?=,?\s*\|?\})|\bopaque (?=type\b)|(?<=\bimport type)of\b|%checks\b|(?<=[<,] ?)[+-](?=[A-Z]\w*[,:>])/gm;
/** Each costs a parse of the whole file. */
const MAX_MENDS = 60;

export const isFlow = (text: string): boolean => /@(?:no)?flow\b/.test(text.slice(0, 2000));

const blanked = (text: string): string => text.replace(/[^\n]/g, " ");

export function withoutFlow(original: string): string {
  let text = original.replace(ONLY_FLOW, blanked);
  // A cast, `(value: Type)`, looks like a parameter, and a spread type like a spread. Only the parser can tell.
  for (let mends = 0; mends < MAX_MENDS; mends++) {
    const { isFatal, errors } = tryParse(text, "tsx");
    const start = offsetOf(errors.at(-1));
    const isMendable = text[start] === ":" || text.startsWith("...", start);
    if (!isFatal || !isMendable) break;
    const end = endOfType(text, start);
    text = text.slice(0, start) + blanked(text.slice(start, end)) + text.slice(end);
  }
  return text;
}

/** Up to the bracket around it, or past the comma after it. */
function endOfType(text: string, start: number): number {
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const char = text[at] as string;
    if ("([{<".includes(char)) depth++;
    else if (")]}>".includes(char) && text[at - 1] !== "=" && depth-- === 0) return at;
    else if (char === "," && depth === 0) return at + 1;
  }
  return start + 1;
}
