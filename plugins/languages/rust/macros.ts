// The grammar leaves a macro's arguments as tokens. Many macros hold plain items, and are unwrapped here.
import { blankOut, type Nesting, nesting, type Syntax } from "orchestration-kit/kits";

/** Every edit keeps the line breaks that it covers. */
type Edit = [start: number, end: number, text?: string];

/** Gives the edits within one call's brackets, or nothing if the call must stay as it is. */
type Unwrapper = (code: string, open: number, brackets: Nesting) => Edit[] | undefined;

/** By a regular expression for the macro's name. The first that matches counts. */
const UNWRAPPERS: [name: string, unwrap: Unwrapper][] = [
  ["cfg_(?:if|select)", branches],
  // A macro such as tokio's `cfg_unix! { … }` only puts a condition on the items in it.
  ["cfg_\\w+|pin_project", items],
  ["lazy_static|thread_local|task_local", statics],
  ["\\w*bitflags", flags],
];

/** Each entry of the table has a group of its own, and any other macro has none. */
const NAMES = UNWRAPPERS.map(([name]) => `(${name})`).join("|");
const CALL = new RegExp(String.raw`^[ \t]*(?:(?:::)?\w+::)*(?:${NAMES}|\w+)! *[{(]`, "gm");

const COMMENTS_AND_LITERALS: Syntax = {
  starts: /[/"'r]/,
  rules: [
    /\/\/.*|\/\*[\s\S]*?\*\//,
    { match: /r(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"|'(?:[^'\\]|\\.[^']*)'/u, mark: "0" },
  ],
};

/** An attribute or the first word of an item. */
const ITEM_START = /^\s*(?:#!?\[|(?:pub|mod|use|fn|struct|enum|trait|impl|type|const|static|unsafe|async)\b)/;

/**
 * The text with all likely macros unwrapped, with only the well-known ones, and as it is. Only parsing tells whether a
 * macro has a syntax of its own, as `proptest!` does.
 */
export function unwrapMacros(text: string): string[] {
  const isWorthReading = [...text.matchAll(CALL)].some((match) => unwrapperOf(match) || /^\S.*\{$/.test(match[0]));
  if (!isWorthReading) return [text];
  const { code } = blankOut(text, COMMENTS_AND_LITERALS);
  const brackets = nesting(code);
  const known: Edit[] = [];
  const guessed: Edit[] = [];
  /** Where a call stands among items. In a function, `quote! { mod a; }` declares nothing. */
  const amongItems = new Set([-1]);
  for (const match of code.matchAll(CALL)) {
    const open = match.index + match[0].length - 1;
    const close = brackets.partner[open] ?? -1;
    if (close < 0) continue;
    const unwrap = unwrapperOf(match);
    const isAmongItems = amongItems.has(brackets.enclosing[open] ?? -1);
    const isLikely = isAmongItems && code[open] === "{" && ITEM_START.test(bodyOf(code, open, brackets));
    const inner = (unwrap ?? (isLikely ? items : undefined))?.(code, open, brackets);
    if (!inner) continue;
    if (isAmongItems) amongItems.add(open);
    // The last item may lack its semicolon, and one too many does no harm.
    (unwrap ? known : guessed).push([match.index, open + 1], ...inner, [close, close + 1, ";"]);
  }
  return [...new Set([edited(text, [...known, ...guessed]), edited(text, known), text])];
}

const unwrapperOf = (call: RegExpMatchArray) => UNWRAPPERS.find((_, at) => call[at + 1])?.[1];

function edited(text: string, edits: Edit[]): string {
  let result = "";
  let done = 0;
  for (const [start, end, replacement = ""] of edits.sort(([a], [b]) => a - b)) {
    if (start < done) continue;
    result += text.slice(done, start) + replacement + text.slice(start, end).replace(/[^\n]/g, "");
    done = end;
  }
  return result + text.slice(done);
}

const bodyOf = (code: string, open: number, { partner }: Nesting) => code.slice(open + 1, partner[open]);

/** Not an expression, or a list in a syntax of the macro's own. */
const holdsItems = (code: string, open: number, brackets: Nesting) =>
  /^$|[;}]$/.test(bodyOf(code, open, brackets).trim()) && !/^\s*\w+\s*:(?!:)/.test(bodyOf(code, open, brackets));

function items(code: string, open: number, brackets: Nesting): Edit[] | undefined {
  return holdsItems(code, open, brackets) ? [] : undefined;
}

/** `if #[cfg(a)] { … } else { … }`, or `a => { … } _ => { … }`: only what the braces hold is kept. */
function branches(code: string, open: number, brackets: Nesting): Edit[] | undefined {
  const close = brackets.partner[open] ?? open;
  const edits: Edit[] = [];
  let from = open + 1;
  for (let brace = code.indexOf("{", from); brace >= 0 && brace < close; brace = code.indexOf("{", from)) {
    const end = brackets.partner[brace] ?? -1;
    if (end < 0 || !holdsItems(code, brace, brackets)) return undefined;
    edits.push([from, brace + 1], [end, end + 1]);
    from = end + 1;
  }
  return edits.length > 0 ? [...edits, [from, close]] : undefined;
}

function statics(code: string, open: number, brackets: Nesting): Edit[] {
  const refs = bodyOf(code, open, brackets).matchAll(/(?<=\bstatic\s+)ref\b/g);
  return Array.from(refs, ({ index }) => [open + 1 + index, open + 1 + index + "ref".length]);
}

/** `struct Mode: u8 { const READ = 1; }` becomes a struct, and an `impl` with constants. */
function flags(code: string, open: number, brackets: Nesting): Edit[] {
  const heads = /(?<=\b(struct|impl)\s+(\w+)\s*):[^{};]*(?=\{)|(?<=\bconst\s+\w+)\s*=/g;
  return Array.from(bodyOf(code, open, brackets).matchAll(heads), ({ 0: head, 1: keyword, 2: name, index }) => {
    const end = open + 1 + index + head.length;
    // A crate's own version of the macro may list bare names, and then only the struct is kept.
    if (keyword === "struct" && !/\bconst\b/.test(bodyOf(code, end, brackets)))
      return [open + 1 + index, (brackets.partner[end] ?? end) + 1, ";"];
    const replacement = keyword === "struct" ? `; impl ${name} ` : keyword ? "" : ": Self =";
    return [open + 1 + index, end, replacement];
  });
}
