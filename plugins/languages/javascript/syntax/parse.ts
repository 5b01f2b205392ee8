import type { Import, Problem, Skip } from "orchestration-kit";
import type { Program } from "oxc-parser";
import { lineFinder } from "./lines.ts";
import { attempt, type Dialect, offsetOf } from "./oxc.ts";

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

export function parseFile(text: string, dialect: Dialect): Parsed | Skip {
  const first = attempt(text, dialect);
  return {
    program: first.program(),
    text,
    problems: first.errors.map((e) => ({ message: e.message, line: lineFinder(text)(offsetOf(e)) })),
    salvaged: [],
  };
}
