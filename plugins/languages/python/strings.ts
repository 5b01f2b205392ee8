// Finds where a string literal ends, f-strings with their nested code included.

const MAX_NESTING = 100;
const UNCLOSED = -1;
const FORMAT_PREFIX = /(?<![\w\x80-\uffff])(?:[ft]r?|r[ft])$/i;
const PLAIN_STOPS = { '"': /["\\\n]/g, "'": /['\\\n]/g, '"""': /["\\]/g, "'''": /['\\]/g };
const FORMAT_STOPS = /["'\\\n{}]/g;
const FIELD_STOPS = /["'#:()[\]{}]/g;

type Quote = keyof typeof PLAIN_STOPS;

/** The index after the literal whose first quote is at `start`, or -1 if it is never closed. */
export function stringEnd(text: string, start: number, nesting = 0): number {
  const mark = text[start] as '"' | "'";
  const quote = (text[start + 1] === mark && text[start + 2] === mark ? mark.repeat(3) : mark) as Quote;
  const isFormatted = text.charCodeAt(start - 1) > 64 && FORMAT_PREFIX.test(text.slice(Math.max(0, start - 3), start));
  if (isFormatted) return formattedEnd(text, start + quote.length, quote, nesting, false);

  const stops = PLAIN_STOPS[quote];
  for (stops.lastIndex = start + quote.length; stops.test(text); ) {
    const at = stops.lastIndex - 1;
    if (text[at] === "\\") stops.lastIndex++;
    else if (text[at] === "\n") break;
    else if (text.startsWith(quote, at)) return at + quote.length;
  }
  return UNCLOSED;
}

/** Reads the literal text of an f-string, or of a format specification, which a `}` ends. */
function formattedEnd(text: string, from: number, quote: Quote, nesting: number, isSpecification: boolean): number {
  if (nesting > MAX_NESTING) return UNCLOSED;
  for (let at = next(FORMAT_STOPS, text, from); at >= 0; at = next(FORMAT_STOPS, text, at)) {
    const char = text[at++];
    if (char === "\\") {
      // A backslash does not escape a brace. A character's name, as in \N{DASH}, reads well enough as a field.
      if (text[at] !== "{" && text[at] !== "}") at++;
    } else if (char === "{") {
      at = text[at] === "{" && !isSpecification ? at + 1 : fieldEnd(text, at, quote, nesting + 1);
      if (at < 0) break;
    } else if (char === "}") {
      if (isSpecification) return at;
    } else if (char === "\n") {
      if (quote.length === 1 && !isSpecification) break;
    } else if (text.startsWith(quote, at - 1)) return isSpecification ? UNCLOSED : at - 1 + quote.length;
  }
  return UNCLOSED;
}

/** Reads the code after an f-string's `{`, in which any quote may open another string. */
function fieldEnd(text: string, from: number, quote: Quote, nesting: number): number {
  let depth = 0;
  for (let at = next(FIELD_STOPS, text, from); at >= 0; at = next(FIELD_STOPS, text, at)) {
    const char = text[at] as string;
    if (char === '"' || char === "'") at = stringEnd(text, at, nesting);
    else if (char === "#") at = text.indexOf("\n", at);
    else if (depth === 0 && char === ":") return formattedEnd(text, at + 1, quote, nesting, true);
    else if (depth === 0 && char === "}") return at + 1;
    else {
      depth += "([{".includes(char) ? 1 : char === ":" ? 0 : -1;
      at++;
    }
    if (at < 0 || depth < 0) break;
  }
  return UNCLOSED;
}

function next(stops: RegExp, text: string, from: number): number {
  stops.lastIndex = from;
  return stops.test(text) ? stops.lastIndex - 1 : -1;
}
