// Which of a file's symbols a change touched.

import type { CodeMap, MappedFile } from "orchestration-kit";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import { identifiersIn } from "../text/whole-word.ts";

/** A blank line or a comment, or a line of an import. An import matters only where it now leads somewhere else. */
const IDLE =
  /^(?:$|#|\/[/*]|\*|(?:import|from|using|use|namespace|package)\b|\} from |(?:type )?[\w$]+(?: as [\w$]+)?,?$|[{}()];?$)/;
const DECORATOR = /^[@[]/;
const OUTSIDE = "";

export interface FileChange {
  /** The symbols that are new or differ, as they are now. */
  changed: Located[];
  /** The symbols that are gone, as they were. */
  removed: Located[];
  /** Something outside its symbols differs too, so any user of the file may be affected. */
  isWhole: boolean;
  /** The identifiers on the lines that came or went. */
  identifiers: string[];
}

export function changeIn(path: string, before: CodeMap, after: CodeMap): FileChange {
  const old = before.file(path);
  const now = after.file(path);
  const oldTexts = ownTexts(old, before);
  const texts = ownTexts(now, after);
  const moved = old && now ? namesFromElsewhere(old, now) : [];
  const differs = (key: string) =>
    texts.get(key) !== oldTexts.get(key) ||
    (moved.length > 0 && identifiersIn(texts.get(key)).some((word) => moved.includes(word)));
  const symbolsOf = (file: MappedFile | undefined, isWanted: (key: string) => boolean) =>
    file?.symbols.filter((symbol) => isWanted(qualifiedName(symbol))).map((symbol) => ({ file, symbol })) ?? [];
  return {
    changed: symbolsOf(now, differs),
    removed: symbolsOf(old, (key) => !texts.has(key)),
    identifiers: identifiersIn(differingLines(oldTexts, texts).join("\n")),
    isWhole: !old || !now || differs(OUTSIDE),
  };
}

function differingLines(...versions: Map<string, string>[]): string[] {
  const [old = [], now = []] = versions.map((texts) => [...texts.values()].flatMap((text) => text.split("\n")));
  const wasThere = new Set(old);
  const isThere = new Set(now);
  return [...now.filter((line) => !wasThere.has(line)), ...old.filter((line) => !isThere.has(line))];
}

/** Each symbol's code by its qualified name, without its members' code and without comments on lines of their own. */
function ownTexts(file: MappedFile | undefined, map: CodeMap): Map<string, string> {
  const texts = new Map<string, string>();
  if (!file) return texts;
  const lines = (map.repo.read(file.path) ?? "").split("\n").map((line) => line.trim());
  const owners = new Array<string>(lines.length).fill(OUTSIDE);
  // The longest first, so that a member takes its lines from its type.
  const symbols = file.symbols
    .filter(({ kind }) => kind !== "route")
    .sort((a, b) => b.endLine - b.line - (a.endLine - a.line));
  for (const symbol of symbols) {
    let first = symbol.line - 1;
    while (DECORATOR.test(lines[first - 1] ?? "")) first--;
    const key = qualifiedName(symbol);
    // A member on its type's only line must not hide a change from the type.
    texts.set(key, (texts.get(key) ?? "") + (lines[symbol.line - 1] ?? ""));
    owners.fill(key, first, symbol.endLine);
  }
  for (const [at, line] of lines.entries()) {
    const key = owners[at] ?? OUTSIDE;
    const isIdle = key === OUTSIDE ? IDLE.test(line) : /^(?:$|#(?![\w$]+\s*[=(;:.])|\/\/|\/\*.*\*\/$)/.test(line);
    if (!isIdle) texts.set(key, `${texts.get(key) ?? ""}\n${line}`);
  }
  return texts;
}

/** The names that the file imported before too, but from another module. */
function namesFromElsewhere(old: MappedFile, now: MappedFile): string[] {
  const sources = new Map(
    old.specifiers.flatMap(({ specifier, names = [] }) => names.map((name) => [name, specifier])),
  );
  return now.specifiers.flatMap(({ specifier, names = [] }) =>
    names.filter((name) => (sources.get(name) ?? specifier) !== specifier),
  );
}
