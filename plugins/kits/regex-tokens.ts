import { withFlag } from "./regex-blank.ts";

export interface TokenList {
  texts: string[];
  /** The offset of each. */
  starts: number[];
}

const SPACE = 32;
const sticky = new WeakMap<RegExp, RegExp>();

/** Cuts blanked code into the matches of `token`. Whitespace, and whatever does not match, is dropped. */
export function tokenize(code: string, token: RegExp): TokenList {
  const pattern = sticky.get(token) ?? withFlag(token, "y");
  sticky.set(token, pattern);
  const texts: string[] = [];
  const starts: number[] = [];
  for (let at = 0; at < code.length; at++) {
    if (code.charCodeAt(at) <= SPACE) continue;
    pattern.lastIndex = at;
    if (!pattern.test(code) || pattern.lastIndex <= at) continue;
    texts.push(code.slice(at, pattern.lastIndex));
    starts.push(at);
    at = pattern.lastIndex - 1;
  }
  return { texts, starts };
}
