// Reads tags as Vue, Svelte and Astro write them. HTML parsers fold case, and end a value at the `>` of `{(a) => b}`.
import { matchAt, offsetAfter } from "orchestration-kit/kits";

export interface Attribute {
  /** Empty for `{name}` and `{...rest}`. */
  name: string;
  start: number;
  /** Without quotes, but with braces. */
  value?: string;
  valueStart: number;
}

export interface Tag {
  name: string;
  start: number;
  end: number;
  attributes: Attribute[];
  /** It has no closing tag. */
  isEmpty: boolean;
}

const OPENING = /<([A-Za-z][\w.:-]*|(?=>))/y;
const NAME = /[^\s=>/{]+/y;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** Strings, comments and regular expressions, in which a brace does not count. */
export const OPAQUE =
  /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`|\/\*[\s\S]*?\*\/|(?<=[\s{])\/\/.*|(?<=[(,=] ?)\/(?:[^/\\\n]|\\.)+\//y;

/** The offset after the brace that closes the one at `open`. */
export function braceEnd(text: string, open: number): number {
  let depth = 0;
  for (let at = open; at < text.length; at += matchAt(OPAQUE, text, at)?.[0].length ?? 1) {
    if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0) return at + 1;
  }
  return text.length;
}

export function tagAt(text: string, start: number, hasBraces: boolean): Tag | undefined {
  const name = matchAt(OPENING, text, start)?.[1];
  if (name === undefined) return undefined;
  const attributes: Attribute[] = [];
  let at = start + name.length + 1;
  while (at < text.length && text[at] !== ">") {
    const key = matchAt(NAME, text, at)?.[0] ?? "";
    const equals = matchAt(/\s*=\s*/y, text, at + key.length)?.[0] ?? "";
    const from = at + key.length + equals.length;
    if (!equals && (key || !hasBraces || text[at] !== "{")) {
      if (key) attributes.push({ name: key, start: at, valueStart: at });
      at += key.length || 1;
      continue;
    }
    const end = valueEnd(text, from, hasBraces);
    const quote = /["']/.test(text[from] ?? "") ? 1 : 0;
    attributes.push({ name: key, start: at, value: text.slice(from + quote, end - quote), valueStart: from + quote });
    at = end;
  }
  return { name, start, end: at + 1, attributes, isEmpty: text[at - 1] === "/" || VOID.test(name) };
}

function valueEnd(text: string, from: number, hasBraces: boolean): number {
  const first = text[from] ?? "";
  if (hasBraces && first === "{") return braceEnd(text, from);
  if (!/["'`]/.test(first)) return from + (matchAt(/[^\s>]*/y, text, from)?.[0].length ?? 0);
  const plainEnd = offsetAfter(first, text, from + 1);
  const value = text.slice(from, plainEnd);
  // In Svelte's `class="a {b ? "c" : ""}"`, a quote within braces does not end the value.
  if (!hasBraces || value.lastIndexOf("{") <= value.lastIndexOf("}")) return plainEnd;
  let at = from + 1;
  while (at < text.length && text[at] !== first) at = text[at] === "{" ? braceEnd(text, at) : at + 1;
  return at < text.length ? at + 1 : plainEnd;
}

export const attributeOf = ({ attributes }: Tag, name: string): string | undefined =>
  attributes.find((attribute) => attribute.name === name)?.value;

/** The text of an element that holds no markup, such as a script, and the offset after its closing tag. */
export function contentOf(text: string, tag: Tag): { content: string; end: number } {
  if (tag.isEmpty) return { content: "", end: tag.end };
  const close = text.indexOf(`</${tag.name}`, tag.end);
  if (close < 0) return { content: text.slice(tag.end), end: text.length };
  return { content: text.slice(tag.end, close), end: offsetAfter(">", text, close) };
}

/** Not data, such as `application/ld+json`, nor another language. */
export const isCode = (script: Tag): boolean =>
  /^(?:module|.*(?:java|type)script|[jt]sx?)$/.test(attributeOf(script, "lang") ?? attributeOf(script, "type") ?? "js");

/** A script's code, with its `src` as an import. */
export function codeOfScript(script: Tag, content: string): string {
  const source = attributeOf(script, "src");
  return source && /^[.~@]/.test(source) ? `;import ${JSON.stringify(source)};${content}` : content;
}
