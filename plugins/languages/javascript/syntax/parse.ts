import type { Import, Problem, Skip } from "orchestration-kit";
import { lineFinder } from "orchestration-kit/kits";
import type { Program } from "oxc-parser";
import { isFlow, withoutFlow } from "./flow.ts";
import { type Attempt, type Dialect, offsetOf, tryParse } from "./oxc.ts";
import { repair } from "./repair.ts";
import { scan } from "./scan.ts";

const MAX_PROBLEMS = 5;
/** The parser copies a whole line into each error on it, which takes quadratic time. */
const MAX_STATEMENTS_PER_LINE = 3000;
const TOO_DEEP: Skip = { skip: "nested too deeply to parse (the limit is about 300 brackets, or 1,000 operators)" };
const IMPORT = /^(?![ \t]*(?:\/\/|\/?\*))[^\n"'`]{0,300}?\b(from |import |import\(|require\()["']([^"'\n]+)["']/gm;

export interface Parsed {
  program: Program;
  text: string;
  problems: Problem[];
  /** Imports in text that had to be left out. */
  salvaged: Import[];
}

export function dialectOf(path: string): Dialect {
  if (/\.d\.(?:[cm]?ts|[^./]+\.ts)$/.test(path)) return "dts";
  if (path.endsWith(".tsx")) return "tsx";
  return /\.[cm]?ts$/.test(path) ? "ts" : "jsx";
}

/** @param rehearse Called before the parser gets a text that might crash it. */
export function parseFile(original: string, dialect: Dialect, rehearse = () => {}): Parsed | Skip {
  const { isTooDeep, mayOverflow, statementsPerLine } = scan(original, dialect.endsWith("x"));
  if (isTooDeep) return TOO_DEEP;
  if (statementsPerLine > MAX_STATEMENTS_PER_LINE)
    return { skip: `minified: a line has over ${MAX_STATEMENTS_PER_LINE} statements` };
  if (mayOverflow) rehearse();
  return parseVetted(original, dialect);
}

/** For a text that `parseFile` has taken before, and that is so known not to crash the parser. */
export function parseVetted(source: string, dialect: Dialect): Parsed | Skip {
  const original = dialect === "jsx" && isFlow(source) ? withoutFlow(source) : source;
  const { lang, result } = bestAttempt(original, dialect);
  const lineAt = result.errors.length > 0 ? lineFinder(original) : () => 1;
  const problems = result.errors
    .slice(0, MAX_PROBLEMS)
    .map((error) => ({ message: error.message.replace(/\p{Cc}/gu, "?"), line: lineAt(offsetOf(error)) }));
  if (!result.isFatal) return { program: result.program(), text: original, problems, salvaged: [] };

  const { text, damaged } = repair(withoutConflicts(original), lang);
  if (scan(text, lang.endsWith("x")).isTooDeep) return TOO_DEEP;
  return { program: tryParse(text, lang).program(), text, problems, salvaged: damaged.flatMap(importsIn) };
}

function bestAttempt(text: string, lang: Dialect): { lang: Dialect; result: Attempt } {
  const result = tryParse(text, lang);
  if (result.errors.length === 0 || lang !== "jsx") return { lang, result };
  // CommonJS may return at the top level.
  const asScript = tryParse(text, lang, "commonjs");
  if (asScript.errors.length === 0) return { lang, result: asScript };
  // Most of Flow is also TypeScript, and the rest is left to the repair.
  const asTyped = result.isFatal ? tryParse(text, "tsx") : undefined;
  const isTyped = asTyped && (!asTyped.isFatal || isFlow(text));
  return isTyped ? { lang: "tsx", result: asTyped } : { lang, result };
}

/** Keeps our side of each merge conflict. */
function withoutConflicts(text: string): string {
  if (!/^<{7} /m.test(text)) return text;
  let side: "none" | "ours" | "theirs" = "none";
  const keep = (line: string) => {
    if (line.startsWith("<<<<<<< ")) side = "ours";
    else if (side !== "none" && /^(?:={7}$|\|{7})/.test(line)) side = "theirs";
    else if (line.startsWith(">>>>>>> ")) side = "none";
    else if (side !== "theirs") return line;
    return "";
  };
  return text.split("\n").map(keep).join("\n");
}

function importsIn(text: string): Import[] {
  return Array.from(text.matchAll(IMPORT), ([line, keyword = "", specifier = ""]) => {
    if (/^(?:import|export) type/.test(line)) return { specifier, kind: "type" };
    return {
      specifier,
      kind: keyword === "import(" || (keyword === "require(" && /^\s/.test(line)) ? "lazy" : "static",
    };
  });
}
