import type { OxcError, ParserOptions, Program } from "oxc-parser";
// The package's main entry also builds every comment and a module record as objects, which doubles the time.
import { parseSync } from "oxc-parser/src-js/bindings";

/** JSX is allowed in every JavaScript file. */
export type Dialect = "jsx" | "ts" | "tsx" | "dts";

export interface Attempt {
  errors: OxcError[];
  /** The parser gave up, and the program is empty. */
  isFatal: boolean;
  program(): Program;
}

const EMPTY = '"type":"Program","body":[]';

/** Text that is nested too deeply takes the process down: see `parseFile`. */
export function tryParse(
  text: string,
  lang: Dialect,
  sourceType: ParserOptions["sourceType"] = "unambiguous",
): Attempt {
  const { program, errors } = parseSync("source", text, { lang, sourceType, preserveParens: false });
  return {
    errors,
    isFatal: errors.length > 0 && program.slice(0, 100).includes(EMPTY),
    program: () => JSON.parse(program).node,
  };
}

export const offsetOf = (error: OxcError | undefined): number => error?.labels[0]?.start ?? 0;
