// What a file of SQL creates, and the tables that it names. Dialects differ too much for one grammar.
import type { CodeSymbol, Extraction } from "orchestration-kit";
import { lineFinder, matchAt, type NameFacts, nesting } from "orchestration-kit/kits";
import { blank, quotedBodies } from "./blank.ts";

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
  String.raw`(?:\b(?:FROM|JOIN|REFERENCES|INTO|UPDATE|TABLE|TRUNCATE|ON|PARTITION\s+OF)\s+(?!TABLE\b)|,(?<=\bFROM\s[\w\s.,"]{1,200})\s*)${IF_EXISTS}(?:ONLY\s+)?${NAME}(?![.\w])`,
  "g",
);
const NO_COLUMN = String.raw`(?:CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|CHECK|LIKE|FULLTEXT|SPATIAL|EXCLUDE\s+USING)\b|(?:KEY|INDEX)\s*(?:${PART}\s*)?\(\s*[^\d\s]`;
const TYPE = String.raw`(?!(?:NOT|NULL|PRIMARY|DEFAULT|REFERENCES|UNIQUE|CHECK|AS)\b)(?:${PART}\.)?${PART}(?: (?:varying|precision|unsigned|with(?:out)? time zone))?(?: ?\([\d, ]+\))?(?:\[\])?`;
const COLUMN = pattern(String.raw`(?!${NO_COLUMN})(${PART})(?:\s+(${TYPE}))?`, "y");
/** What stands before the name that a column has from then on. */
const ADD = pattern(
  String.raw`\b(?:ADD(?:\s+COLUMN)?\b\s*${IF_EXISTS}|RENAME\s+(?:COLUMN\s+)?${PART}\s+TO\s|CHANGE\s+(?:COLUMN\s+)?${PART}\s)`,
  "g",
);
const RENAMED = pattern(String.raw`\bALTER\s+TABLE\s+${IF_EXISTS}\S+\s+RENAME\s+TO\s+${NAME}`, "g");
const END = /;|\n\s*(?:GO|\/)\s*\n|\n(?=(?:CREATE|ALTER)\s+(?!COLUMN))|$/gi;
/** The body of a routine has semicolons of its own. */
const ROUTINE_END = /\nEND\b|\n\s*GO\s*\n|\n(?=CREATE\s)|$/gi;

const unquoted = (name = ""): string => name.replace(/^["`[]|["`\]]$/g, "");

export function extract(text: string): Extraction<NameFacts> {
  const { code, problems } = blank(text);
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

  /** Where each item starts and ends, in the list that opens at an offset. */
  function itemsAt(open: number): [start: number, end: number][] {
    const close = code[open] === "(" ? (partner[open] ?? -1) : -1;
    const starts: number[] = [];
    for (let at = open; at < close; at++)
      if (at === open || (code[at] === "," && enclosing[at] === open)) starts.push(at + 1);
    return starts.map((start, at) => [start, (starts[at + 1] ?? close + 1) - 1]);
  }

  for (const match of code.matchAll(CREATE)) {
    const kind = (match[1] ?? "").toLowerCase().replace(/^proc$/, "procedure");
    const name = unquoted(match[2]);
    const after = match.index + match[0].length;
    const open = after + (matchAt(/\s*(?:AS\s*(?=\((?!\s*SELECT)))?/iy, code, after)?.[0].length ?? 0);
    const items = itemsAt(open);
    const isRoutine = kind === "function" || kind === "procedure";
    let end = endFrom(after, END);
    if (/\bBEGIN\b/i.test(code.slice(after, end))) end = endFrom(after, ROUTINE_END);
    const parameters = items.map((item) =>
      code
        .slice(...item)
        .replace(/(?:=|\bDEFAULT\b|['$])[\s\S]*/i, "")
        .trim(),
    );
    const list = isRoutine && items.length > 0 ? `(${parameters.join(", ").replace(/\s+/g, " ")})` : "";
    const signature = `${kind} ${name}${list}`;
    symbols.push({ name, kind, line: lineAt(after - 1), endLine: lineAt(end - 1), export: "named", signature });
    if (kind === "table" || kind === "type") for (const [start] of items) addColumn(name, start);
  }
  for (const match of code.matchAll(ALTER)) {
    const start = match.index + match[0].length;
    for (const added of code.slice(start, endFrom(start, END)).matchAll(ADD)) {
      const at = start + added.index + added[0].length;
      for (const [column] of code[at] === "(" ? itemsAt(at) : [[at] as const]) addColumn(unquoted(match[1]), column);
    }
  }

  const keyOf = (name: string) => name.toLowerCase().replaceAll(" ", "_");
  const declares = symbols.flatMap(({ kind, name }) => (kind === "table" || kind === "view" ? keyOf(name) : []));
  const keysIn = (part: string, names: RegExp) => [...part.matchAll(names)].map(([, name]) => keyOf(unquoted(name)));
  const seeks = new Set([code, ...quotedBodies(text, code)].flatMap((part) => keysIn(part, NAMED)));
  return {
    symbols: symbols.sort((a, b) => a.line - b.line),
    problems: problems.slice(0, 1).map(({ message, offset }) => ({ message, line: lineAt(offset) })),
    data: { declares: [...declares, ...keysIn(code, RENAMED)], seeks: [...seeks] },
  };
}
