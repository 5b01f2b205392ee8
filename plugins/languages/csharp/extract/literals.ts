// C#'s comments and literals. Each leaves one quote, and each hole of an interpolation its code in parentheses.
import type { BlankRule, Syntax } from "orchestration-kit/kits";

const mark = '"';
const UNCLOSED = "a string is never closed";

const COMMENT: Syntax = { rules: [{ match: /\*\//, exit: true }, /[^*]+|\*/] };
const VERBATIM: Syntax = { rules: [/[^"]+|""/, { match: /"/, exit: true }] };
const openHole = (match: RegExp): BlankRule => ({ match, mark: "(", enter: () => HOLE });
const INTERPOLATED: Syntax = {
  rules: [
    /[^"\\{\n]+|\\[^{\n]?|\{\{/,
    openHole(/\{/),
    { match: /"/, exit: true },
    { match: /\n/, exit: true, problem: UNCLOSED },
  ],
};
const INTERPOLATED_VERBATIM: Syntax = { rules: [/[^"{]+|""|\{\{/, openHole(/\{/), { match: /"/, exit: true }] };

const rawSyntaxes = new Map<string, Syntax>();

/** As many quotes close a raw string as opened it, and as many braces open a hole as it has dollars. */
function raw(opening: string): Syntax {
  let syntax = rawSyntaxes.get(opening);
  if (!syntax) {
    const dollars = opening.indexOf('"');
    const close = { match: new RegExp(`"{${opening.length - dollars},}`), exit: true };
    const holes = dollars > 0 ? [openHole(new RegExp(`\\{{${dollars},}`))] : [];
    syntax = { rules: [close, ...holes, /[^"{]+|"+|\{+/] };
    rawSyntaxes.set(opening, syntax);
  }
  return syntax;
}

const LITERALS: Syntax["rules"] = [
  /\/\/[^\n]*/,
  { match: /\$*"{3,}/, mark, enter: raw },
  { match: /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*"/, mark },
  { match: /"[^\n]*/, mark, problem: UNCLOSED },
  { match: /'(?:[^'\\\n]|\\[^\n]\w{0,8})'/, mark: "'" },
  { match: /\/\*/, enter: () => COMMENT },
  { match: /@"/, mark, enter: () => VERBATIM },
  { match: /\$"/, mark, enter: () => INTERPOLATED },
  { match: /\$@"|@\$"/, mark, enter: () => INTERPOLATED_VERBATIM },
  // Taken whole, or a long run would be searched for quotes again from each of its dollars.
  /\$+/,
];

const openBracket: BlankRule = { match: /[([{]/, keep: true, enter: () => BRACKETS };
const BRACKETS: Syntax = { rules: [...LITERALS, openBracket, { match: /[)\]}]/, keep: true, exit: true }] };
const FORMAT = /:[^}"\n]*/;
const HOLE: Syntax = {
  rules: [...LITERALS, openBracket, { match: /::/, keep: true }, FORMAT, { match: /\}/, mark: ")", exit: true }],
};

/** `directive` is given each line that starts with `#`, and returns where code resumes. */
export const codeSyntax = (directive?: BlankRule["extend"]): Syntax => ({
  starts: /[/"'@$#]/,
  rules: [...LITERALS, { match: /#[^\n]*/, extend: directive }],
});
