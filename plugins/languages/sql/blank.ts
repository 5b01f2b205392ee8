// Blanks out the comments and strings of SQL, whose dialect a file does not state.
import { blankOut, type Syntax } from "orchestration-kit/kits";

const ESCAPED = /'(?:[^'\\]|\\[\s\S])*'/;
const DOLLAR_QUOTED = /(?<!\w)(?<!DELIMITER |END ?)(?<!\bDO\s+)\$(\w*)\$(?!\s*DELIMITER)[\s\S]*?\$\1\$/i;

const syntaxWith = (string: RegExp, hashComment: RegExp): Syntax => ({
  starts: /[-/#"`'$]/,
  rules: [
    /--.*/,
    /\/\*[\s\S]*?(?:\*\/|$)/,
    hashComment,
    { match: /"[^"\n]*"|`[^`\n]*`/, keep: true },
    { match: new RegExp(`(?<=\\b[Ee])${ESCAPED.source}`), mark: "'" },
    { match: string, mark: "'" },
    { match: DOLLAR_QUOTED, mark: "$" },
    { match: /'/, problem: "a string is never closed" },
  ],
});
const STANDARD = syntaxWith(/'[^']*'/, /(?<=^|\n)# .*/);
/** Elsewhere a backslash is a character like any other, and `#` starts an operator or a temporary table's name. */
const MYSQL = syntaxWith(ESCAPED, /#.*/);

export function blank(text: string): ReturnType<typeof blankOut> {
  const standard = blankOut(text, STANDARD);
  const looksLikeMysql = standard.code.includes("`") || /\w\\'\w/.test(text);
  if (!looksLikeMysql && standard.problems.length === 0) return standard;
  const mysql = blankOut(text, MYSQL);
  return mysql.problems.length <= standard.problems.length - (looksLikeMysql ? 0 : 1) ? mysql : standard;
}

/** The routines' bodies that `blank` took for strings, each blanked in turn. */
export function quotedBodies(text: string, code: string): string[] {
  return [...code.matchAll(/\bAS\s+(?=\$)/gi)].map(({ 0: before, index }) => {
    const start = index + before.length;
    const quote = text.slice(start, text.indexOf("$", start + 1) + 1);
    return blank(text.slice(start + quote.length, Math.max(start, text.indexOf(quote, start + quote.length)))).code;
  });
}
