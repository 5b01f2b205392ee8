// Takes a pasted report apart: its stack frames, and its words without those that every report has.

export interface Frame {
  /** As printed, often from another machine. Empty where the trace gives none. */
  path: string;
  line: number;
  /** Empty for an anonymous function. */
  name: string;
  /** The class or the module before the name, where the trace gives one. */
  scope: string;
}

export interface Report {
  /** What is left to match as words. */
  text: string;
  /** The innermost first. */
  frames: Frame[];
}

/** A longer line is data, and would make the patterns slow. */
const MAX_LINE = 400;
const MAX_FRAMES = 40;

/** Python prints the innermost frame last. */
const OUTERMOST_FIRST = [
  /^\W*File "(?<path>[^"]+)", line (?<line>\d+)(?:, in (?<name>\S+))?/,
  /^\s*(?<path>\S+\.py):(?<line>\d+): in (?<name>\S+)/,
  /^\s*(?<path>\S+\.py) in (?<name>[\w<>]+)\(/,
];
/** V8, .NET, and then Firefox and Safari. */
const INNERMOST_FIRST = [
  /^\s*at (?:(?:async |new )?(?<name>[^\s(]+)(?: \[as \S+\])? \(|async )?(?<path>[^()]+?)(?:\?\S*?)?:(?<line>\d+):\d+\)?\s*$/,
  /^\s*at (?<name>[^\s(]+\.[^\s(]+)\([^)]*\)(?: in (?<path>.+):line (?<line>\d+))?\s*$/,
  /^\s*(?<name>[^\s@]*)@(?<path>\S+?)(?:\?\S*?)?:(?<line>\d+):\d+\s*$/,
];

const HEADING = /^\s*(?:#{1,6} .*|\*\*[^*]+\*\*:?|[\w ]+:)\s*$/;
const FORM_WORD =
  /\b(?:describe|description|reproduc\w+|expected|actual|environment|context|screenshots?|versions?|project|extensions|alternatives|solution|problem|feature)\b/i;
const CHECKBOX = /^\s*[-*] \[[ x]\]/i;
/** `Python version: 3.9`, `- OS: Linux`, or a row of a list of packages. */
const SETUP =
  /^[\s*-]*(?:(?:OS|platform|browser|[\w ]{0,30}version)\s*(?::|--)|[\w.@/-]+(?:[\s:]+|==|@)v?\d+\.\d\S*\s*$)/i;
/** A link to a source file keeps that file's path. */
const LINK = /\bhttps?:\/\/(?:\S*?\/blob\/[^\s/]+\/([^\s#)]+))?\S*/g;

export function readReport(pasted: string): Report {
  // Compiling the patterns would cost every short query a few milliseconds.
  if (!/[\n:]/.test(pasted)) return { text: pasted, frames: [] };
  const [title = "", ...rest] = pasted.split("\n");
  const frames: Frame[] = [];
  const wordsOn = (line: string, at: number): string => {
    if (line.length > MAX_LINE) return line;
    const outer = frameOn(line, OUTERMOST_FIRST);
    const frame = outer ?? frameOn(line, INNERMOST_FIRST);
    if (!frame) return at === 0 ? line : isForm(line) ? "" : line.replace(LINK, "$1");
    if (outer) frames.unshift(frame);
    else frames.push(frame);
    return frame.name;
  };
  const body = rest.join("\n").replace(/<!--.{0,2000}?-->/gs, "");
  const text = [title, ...body.split("\n")].map(wordsOn).join("\n");
  return { text, frames: frames.slice(0, MAX_FRAMES) };
}

const isForm = (line: string) =>
  (HEADING.test(line) && FORM_WORD.test(line)) || CHECKBOX.test(line) || SETUP.test(line);

function frameOn(text: string, patterns: readonly RegExp[]): Frame | undefined {
  const found = patterns.map((pattern) => pattern.exec(text)?.groups).find(Boolean);
  if (!found) return undefined;
  const { path = "", line = "0", name = "" } = found;
  // .NET runs an async method as `Stock.<Save>d__4.MoveNext`, and numbers generic types: Stock`1.
  const written = name.replace(/(?:<>\w+\.)?<(\w+)>[a-z]__.*/, "$1").replace(/`\d+|\[.*?\]|\/<.*/g, "");
  const parts = written.split(".");
  const last = parts.at(-1) ?? "";
  const own = last.startsWith("<") ? "" : last;
  return { path: path.replaceAll("\\", "/"), line: Number(line), name: own, scope: parts.at(-2) ?? "" };
}
