// Takes out of the text what only the preprocessor can read: conditions, and macros that stand for attributes.
import { blankOut, nesting, type Syntax } from "orchestration-kit/kits";

const SYNTAX: Syntax = {
  starts: /[/"'R]/,
  rules: [
    /\/\/.*/,
    /\/\*[\s\S]*?(?:\*\/|$)/,
    { match: /R"(\w{0,16})\([\s\S]*?\)\1"|"(?:[^"\\\n]|\\[\s\S])*"|'(?:[^'\\\n]|\\.){1,8}'/, mark: '"' },
  ],
};
const DIRECTIVE = /^[ \t]*#[ \t]*(\w*)(?:.*\\\n)*.*/gm;
const MACRO = String.raw`\b_*[A-Z][A-Z\d_]{2,}\b`;
const ARGUMENTS = String.raw`(?:\((?:[^()\n]|\([^()\n]*\))*\))`;
const SPECIFIER = "static|extern|inline|virtual|friend|constexpr";
const LINE_START = String.raw`^[ \t]*(?:(?:${SPECIFIER}|template ?<.*>) +)*`;
/** Further in than the margin, `EACH(item) use(item);` is a loop. */
const WRAPPER = String.raw`(?:(?<![ \t])|(?<=(?:${SPECIFIER}) +)|(?=\w*(?:API|EXPORT|PUBLIC|EXTERN)))\w*[A-Z]{3}\w*`;
/** Each captures what is to go, and sees what those before it have left. */
const ATTRIBUTES = [
  // class SHOP_API Cart {
  String.raw`\b(?:class|struct|union) +((?:${MACRO}${ARGUMENTS}? +)+)(?!final\b)\w+\s*(?:final\b|:(?!:)|\{)`,
  // int total OF((int a));
  String.raw`\w +((?:OF|__P|PARAMS) ?\()\([^;{}]*\)(\))\s*;`,
  // int (total)(int a);
  String.raw`^(?!return\b|if\b|while\b)\w[\w *]*[ *](\()\w+(\)) ?\(`,
  // Qt's sections.
  String.raw`^[ \t]*(?:(?:public|private|protected) +(slots|Q_SLOTS):|((?:signals|Q_SIGNALS):))`,
  // int WINAPI total(
  String.raw`^(?:\w+[ *]+){1,3}?(?<!^(?:(?:${SPECIFIER}) +)+)(\w*(?:API|CALL|CALLBACK|EXPORT)|__(?:stdcall|cdecl))\s+\w+ *\(`,
  // void NORETURN die(
  String.raw`^(?:\w+[ *]+){0,3}?(?:(?:void|int|char|long|bool|float|double|\w+_t) +|\w+ *\*+ *)(${MACRO})\s+\w+ *\(`,
  // SHOP_API(int) total(
  String.raw`${LINE_START}(${WRAPPER} ?\()[A-Za-z_][\w :*&]*(\))\s+(?=[ *]*(?!void\b|int\b)\w*[a-z]\w* ?[(;[])`,
  // void add() const REQUIRES(lock);
  String.raw`^(?![ \t]*(?:if|for|while|else|return|case|\})\b)[^=(\n]*(?:(?<=\boperator\W{0,2})==? ?)?(?:\(.*?)?\)(?: const| override| noexcept)*\s+((?:${MACRO}${ARGUMENTS}\s*|_*[A-Z]+_[A-Z\d_]+\b\s*){1,6})(?:[;{]|: |= *(?:default|delete|0) *;)`,
  // SHOP_API DEPRECATED("old") int total(
  String.raw`${LINE_START}((?:${MACRO}(?:${ARGUMENTS} +|\s+)){1,4})(?=(?!const\b)[\w:]+(?:<.*>)?[\s*&]+(?:[A-Za-z_]|\(\*)|const +[\w:]+(?:<.*>)?[\s*&]+[\w(]|explicit |[\w:]+\([^;{]{0,400}\)\s*:(?!:)|\w+::~)`,
  // int count GUARDED_BY(lock);
  String.raw`^[ \t]*(?!return\b|else\b|static\b|const\b)[\w:]+(?:<.*>)?[ *&]+(?:const )?\w+\s+(${MACRO}${ARGUMENTS}) ?[;=]`,
  // Q_OBJECT, on a line of its own, but not the last name of an enum.
  String.raw`(?:^(?<![^])|[;}:]|\{(?!\s*\w+\s*\}))\s*?\n((?:[ \t]*_*[A-Z]+_[A-Z\d_]+[ \t]*\n\s*)+)(?![\s=,(|])`,
].map((source) => new RegExp(source, "gmd"));

type Range = [start: number, end: number];

/** Both branches of an `#if` are kept, unless they are two ways to write one half of something. */
function conditionsIn(code: string): Range[] {
  const ranges: Range[] = [];
  const open: { start: number; isDead: boolean; isTaken: boolean }[] = [];
  for (const { 0: line, 1: word = "", index } of code.matchAll(DIRECTIVE)) {
    if (!/^(?:if|el|endif)/.test(word)) continue;
    const end = index + line.length;
    ranges.push([index, end]);
    const last = word.startsWith("if") ? undefined : open.pop();
    if (last?.isDead) ranges.push([last.start, index]);
    if (word === "endif") continue;
    const isTaken = last !== undefined && (last.isTaken || (!last.isDead && !isWhole(code.slice(last.start, index))));
    open.push({ start: end, isTaken, isDead: isTaken || /if\s+0\s*$/.test(line) });
  }
  return ranges;
}

function isWhole(branch: string): boolean {
  const code = branch.replace(DIRECTIVE, "").trim();
  return /(?:^|[;},])$/.test(code) && nesting(code).unmatched.length === 0;
}

function without(text: string, ranges: Range[]): string {
  let result = "";
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const from = Math.max(start, result.length);
    result += text.slice(result.length, from) + text.slice(from, Math.max(from, end)).replace(/[^\n]/g, " ");
  }
  return result + text.slice(result.length);
}

const spans = (code: string, pattern: RegExp): Range[] =>
  [...code.matchAll(pattern)].map(({ 0: text, index }) => [index, index + text.length]);

export function prepare(text: string): string {
  const { code } = blankOut(text, SYNTAX);
  const conditions = conditionsIn(code);
  const directives = spans(code, DIRECTIVE);
  // Long lines hold data, on which these patterns would be slow.
  let plain = without(code, [...conditions, ...directives, ...spans(code, /^.{400,}/gm)]);
  const attributes = ATTRIBUTES.flatMap((pattern) => {
    const found = [...plain.matchAll(pattern)].flatMap(
      ({ indices }) => indices?.slice(1).filter((range) => range !== undefined) ?? [],
    );
    plain = without(plain, found);
    return found;
  });
  // The grammar ends a macro at a comment inside it, and no body is shown anyway.
  const bodies = directives.flatMap(([start, end]): Range[] => {
    const head = /^\s*#\s*define\s+\w+(?:\([^)\n]*\))?(?![(\w])/.exec(code.slice(start, end));
    return head && text.slice(start, end).includes("/*") && code.slice(start, end).includes("\\\n")
      ? [[start + head[0].length, end]]
      : [];
  });
  // A comment may start on a line that goes, and end on a later one.
  const gone = [...conditions, ...bodies];
  const comments = gone.flatMap(([start, end]): Range[] => {
    const part = text.slice(start, end);
    const close = part.lastIndexOf("/*") > part.lastIndexOf("*/") ? text.indexOf("*/", end) : -1;
    return close > 0 && code.slice(end, close).trim() === "" ? [[end, close + 2]] : [];
  });
  return `${without(text, [...gone, ...comments, ...attributes])}\n`;
}
