// What a file of SQL creates, and the tables that it names. Dialects differ too much for one grammar.
import type { CodeSymbol, Extraction } from "orchestration-kit";
import { blankOut, lineFinder, matchAt, type NameFacts, nesting, type Syntax } from "orchestration-kit/kits";

const COMMENTS = [/--.*/, /\/\*[\s\S]*?(?:\*\/|$)/, /(?<=^|\n)# .*/];
const QUOTED_NAME = { match: /"[^"\n]*"|`[^`\n]*`/, keep: true };
const syntaxWith = (string: RegExp): Syntax => ({
  starts: /[-/#"`'$]/,
  rules: [
    ...COMMENTS,
    QUOTED_NAME,
    { match: string, mark: "'" },
    { match: /(?<!\w)(?<!DELIMITER |END ?)(?<!\bDO\s+)\$(\w*)\$(?!\s*DELIMITER)[\s\S]*?\$\1\$/i, mark: "'" },
    { match: /'/, problem: "a string is never closed" },
  ],
});
const STANDARD = syntaxWith(/'[^']*'/);
/** MySQL escapes a quote with a backslash, which elsewhere is a character like any other. */
const ESCAPING = syntaxWith(/'(?:[^'\\]|\\[\s\S])*'/);

const PART = String.raw`(?:[\p{L}_][\p{L}\d_$]*|"[^"\n]+"|\x60[^\x60\n]+\x60|\[[^\]\n]+\])`;
/** Captures the last part of `schema.name`. */
const NAME = String.raw`(?:${PART}\.){0,2}(${PART})`;
const IF_EXISTS = String.raw`(?:IF\s+(?:NOT\s+)?EXISTS\s+)?`;
const MODIFIER = String.raw`OR\s+\w+|TEMP\w*|GLOBAL|LOCAL|UNLOGGED|VIRTUAL|FOREIGN|EXTERNAL|MATERIALIZED|RECURSIVE|UNIQUE|\w*CLUSTERED|CONSTRAINT|(?:DEFINER|ALGORITHM)\s*=\s*\S+|SQL\s+SECURITY\s+\w+`;
const KIND = "TABLE|VIEW|FUNCTION|PROCEDURE|PROC|TRIGGER|INDEX|TYPE|DOMAIN|SEQUENCE";
const pattern = (source: string, flag: string) => new RegExp(source, `iu${flag}`);
const CREATE = pattern(
  String.raw`\bCREATE\s+(?:(?:${MODIFIER})\s+){0,5}(${KIND})\s+(?:CONCURRENTLY\s+)?${IF_EXISTS}(?!ON\s)${NAME}`,
  "g",
);
const ALTER = pattern(String.raw`\bALTER\s+TABLE\s+${IF_EXISTS}(?:ONLY\s+)?${NAME}`, "g");
const NAMED = pattern(
  String.raw`\b(?:FROM|JOIN|REFERENCES|INTO|UPDATE|TABLE|ON)\s+${IF_EXISTS}(?:ONLY\s+)?${NAME}(?![.\w])`,
  "g",
);
const NO_COLUMN = String.raw`(?:CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|LIKE|FULLTEXT|SPATIAL|EXCLUDE\s+USING)\b|(?:KEY|INDEX)\s*(?:${PART}\s*)?\(\s*[^\d\s]`;
const TYPE = String.raw`(?!(?:NOT|NULL|PRIMARY|DEFAULT|REFERENCES|UNIQUE|CHECK|AS)\b)(?:${PART}\.)?${PART}(?: (?:varying|precision|unsigned|with(?:out)? time zone))?(?: ?\([\d, ]+\))?(?:\[\])?`;
const COLUMN = pattern(String.raw`(?!${NO_COLUMN})(${PART})(?:\s+(${TYPE}))?`, "y");
const ADD = pattern(String.raw`\bADD\s+(?:COLUMN\s+)?${IF_EXISTS}`, "g");
const END = /;|\n\s*(?:GO|\/)\s*\n|\n(?=(?:CREATE|ALTER)\s+(?!COLUMN))|$/gi;
/** The body of a routine has semicolons of its own. */
const ROUTINE_END = /\nEND\b|\n\s*GO\s*\n|\n(?=CREATE\s)|$/gi;

const unquoted = (name = ""): string => name.replace(/^["`[]|["`\]]$/g, "");

export function extract(text: string): Extraction<NameFacts> {
  const escapes = /`|\bE'|\w\\'\w/.test(text);
  const { code, problems } = blankOut(text, escapes ? ESCAPING : STANDARD);
  const lineAt = lineFinder(code);
  const { partner, enclosing } = nesting(code);
  const symbols: CodeSymbol[] = [];

  function endFrom(offset: number, end: RegExp): number {
    end.lastIndex = offset;
    const found = end.exec(code);
    return found ? found.index + found[0].trimEnd().length : code.length;
  }

  function addColumn(parent: string, offset: number): void {
    const start = offset + (matchAt(/\s*/y, code, offset)?.[0].length ?? 0);
    const [, written, type = ""] = matchAt(COLUMN, code, start) ?? [];
    const name = unquoted(written);
    const signature = `${parent}.${name} ${type}`.trim();
    if (name) symbols.push({ name, parent, kind: "property", line: lineAt(start), export: "named", signature });
  }

  for (const match of code.matchAll(CREATE)) {
    const kind = (match[1] ?? "").toLowerCase().replace(/^proc$/, "procedure");
    const name = unquoted(match[2]);
    const after = match.index + match[0].length;
    const open = after + (matchAt(/\s*(?:AS\s*(?=\((?!\s*SELECT)))?/iy, code, after)?.[0].length ?? 0);
    const close = code[open] === "(" ? (partner[open] ?? -1) : -1;
    const isRoutine = kind === "function" || kind === "procedure";
    let end = endFrom(after, END);
    if (/\bBEGIN\b/i.test(code.slice(after, end))) end = endFrom(after, ROUTINE_END);
    const list = isRoutine && close > 0 ? code.slice(open, close + 1) : "";
    const parameters = list.replace(/\s*(?:=|\bDEFAULT\b)[^,)]*/gi, "").replace(/\s+/g, " ");
    const signature = `${kind} ${name}${parameters}`;
    symbols.push({ name, kind, line: lineAt(after - 1), endLine: lineAt(end - 1), export: "named", signature });
    if (kind !== "table" && kind !== "type") continue;
    for (let at = open; at < close; at++)
      if (at === open || (code[at] === "," && enclosing[at] === open)) addColumn(name, at + 1);
  }
  for (const match of code.matchAll(ALTER)) {
    const start = match.index + match[0].length;
    for (const added of code.slice(start, endFrom(start, END)).matchAll(ADD))
      addColumn(unquoted(match[1]), start + added.index + added[0].length);
  }

  const keyOf = (name: string) => name.toLowerCase().replaceAll(" ", "_");
  const declares = symbols.flatMap(({ kind, name }) => (kind === "table" || kind === "view" ? keyOf(name) : []));
  const seeks = new Set([...code.matchAll(NAMED)].map(([, name]) => keyOf(unquoted(name))));
  return {
    symbols: symbols.sort((a, b) => a.line - b.line),
    problems: problems.slice(0, 1).map(({ message, offset }) => ({ message, line: lineAt(offset) })),
    data: { declares, seeks: [...seeks] },
  };
}
