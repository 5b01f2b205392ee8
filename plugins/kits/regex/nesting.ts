export interface Nesting {
  /** For a bracket, where the other of its pair is. Otherwise, and for one that has none, -1. */
  partner: Int32Array;
  /** Where the innermost bracket around each place opens, or -1 at the top level. A pair is not inside itself. */
  enclosing: Int32Array;
  /** Where the brackets without a partner are, in order. */
  unmatched: number[];
}

/**
 * Pairs the `()`, `[]` and `{}` of blanked code by offset, or those of a list of tokens by index.
 * Braces outrank the others, so a stray `(` or `]` upsets nothing outside its block.
 */
export function nesting(items: string | readonly string[]): Nesting {
  const partner = new Int32Array(items.length).fill(-1);
  const enclosing = new Int32Array(items.length);
  const unmatched: number[] = [];
  let open = -1;
  let braces = 0;
  const abandon = () => {
    unmatched.push(open);
    open = enclosing[open] ?? -1;
  };
  for (let at = 0; at < items.length; at++) {
    const item = items[at] ?? "";
    enclosing[at] = open;
    if (item.length !== 1) continue;
    if (item === "(" || item === "[" || item === "{") {
      if (item === "{") braces++;
      open = at;
    } else if (item === ")" || item === "]" || item === "}") {
      if (item === "}" && braces > 0) {
        braces--;
        while (items[open] !== "{") abandon();
      }
      if (open >= 0 && items[open] === (item === ")" ? "(" : item === "]" ? "[" : "{")) {
        partner[open] = at;
        partner[at] = open;
        open = enclosing[open] ?? -1;
        enclosing[at] = open;
      } else unmatched.push(at);
    }
  }
  while (open >= 0) abandon();
  return { partner, enclosing, unmatched: unmatched.sort((a, b) => a - b) };
}
