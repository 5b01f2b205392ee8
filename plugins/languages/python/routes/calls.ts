// Takes calls apart by their text, since the statements that register routes are never parsed.
import { stringEnd } from "../strings.ts";

export interface Argument {
  text: string;
  /** Its offset in the code. */
  start: number;
}

export interface Call {
  positional: Argument[];
  named: Map<string, Argument>;
  /** The offset after the closing bracket. */
  end: number;
}

const KEYWORD = /^(\w+)\s*=(?!=)\s*/;

/** The arguments within the bracket at `open`. */
export function callAt(code: string, open: number): Call {
  const call: Call = { positional: [], named: new Map(), end: code.length };
  const take = (from: number, to: number) => {
    const text = code.slice(from, to).trim();
    const start = code.indexOf(text, from);
    const [lead = "", keyword] = KEYWORD.exec(text) ?? [];
    if (keyword) call.named.set(keyword, { text: text.slice(lead.length), start: start + lead.length });
    else if (text) call.positional.push({ text, start });
  };
  let depth = 0;
  for (let at = open, from = open + 1; at < code.length; at++) {
    const char = code[at] as string;
    if (char === '"' || char === "'") at = Math.max(at, stringEnd(code, at) - 1);
    else if ("([{".includes(char)) depth++;
    else if (")]}".includes(char) && --depth === 0) {
      take(from, at);
      return { ...call, end: at + 1 };
    } else if (char === "," && depth === 1) {
      take(from, at);
      from = at + 1;
    }
  }
  return call;
}

const PIECE = /([rRuUfF]{0,2})(?:"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)')|[\w.]+/g;

/** The text of strings that are joined with each other and with names. `lookUp` stands in for each name. */
export function joinedText(code: string, lookUp: (name: string) => string): string {
  const pieces = Array.from(code.replace(/^_\(/, "").matchAll(PIECE), ([whole, flags, double, single]) => {
    const text = double ?? single;
    if (text === undefined) return lookUp(whole);
    if (!/f/i.test(flags ?? "")) return text;
    return text.replace(/\{\{|\}\}|\{([^}]*)\}/g, (brace, name) =>
      name === undefined ? brace.slice(1) : lookUp(name),
    );
  });
  return pieces.join("");
}
