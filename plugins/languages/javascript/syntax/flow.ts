// Turns Flow into TypeScript, by blanking what only Flow has. Every offset stays where it is.

import { offsetOf, tryParse } from "./oxc.ts";

/** Exact objects, maybe types, variance, inexact objects and a few keywords. None of them is valid JavaScript. */
const ONLY_FLOW =
  /(?<=\{)\|(?!\|)|(?<!\|)\|(?=\})|(?<=(?:[:<|=,]|=>) ?)\?(?=[\w({[$])|(?<=(?:^|[{|,;])[ \t]*(?:static )?)[+-](?=[\w$]+\??:|\[\w+:)|\.\.\.(?=,?\s*\|?\})|\bopaque (?=type\b)|(?<=\bimport type)of\b|%checks\b|(?<=[<,] ?)[+-](?=[A-Z]\w*[,:>])/gm;
/** Each costs a parse of the whole file. */
const MAX_MENDS = 60;
const MAX_CAST = 500;

export const isFlow = (text: string): boolean => /@(?:no)?flow\b/.test(text.slice(0, 2000));

const blanked = (text: string): string => text.replace(/[^\n]/g, " ");

export function withoutFlow(original: string): string {
  let text = original.replace(ONLY_FLOW, blanked);
  // A cast, `(value: Type)`, looks like a parameter, and a spread type like a spread. Only the parser can tell.
  for (let mends = 0; mends < MAX_MENDS; mends++) {
    const { isFatal, errors } = tryParse(text, "tsx");
    const at = offsetOf(errors.at(-1));
    const start = errors.at(-1)?.message.startsWith("Expected `=>`") ? colonBefore(text, at) : at;
    const isMendable = text[start] === ":" || text.startsWith("...", start);
    if (!isFatal || !isMendable) break;
    const end = endOfType(text, start);
    text = text.slice(0, start) + blanked(text.slice(start, end)) + text.slice(end);
  }
  return text;
}

/** In `(name: Type)` the parser sees a parameter, and fails only after the bracket. */
function colonBefore(text: string, end: number): number {
  const from = Math.max(0, end - MAX_CAST);
  const casts = [...text.slice(from, end).matchAll(/\(\s*(?:[\w$]+|\{[^{}]*\}|\[[^[\]]*\])\s*:/g)];
  const colons = casts.map((cast) => from + cast.index + cast[0].length - 1);
  return colons.findLast((colon) => text.slice(endOfType(text, colon), end).trim() === ")") ?? end;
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
