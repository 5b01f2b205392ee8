// Where to go next from a symbol: who uses it, and what it calls.

import type { CodeMap } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import type { Range } from "./cut.ts";
import type { Excerpt, Pointer } from "./excerpt.ts";

/** Finding the callers of a name that more files hold would keep a prompt waiting. */
const MAX_HOLDERS = 12;
const MAX_CALLERS = 4;
const MAX_CALLEES = 6;

export async function callersOf(map: CodeMap, target: Located): Promise<Pick<Excerpt, "callers" | "otherCallers">> {
  const references = References.of(map);
  if (target.symbol.kind === "route" || references.holdersOf(target.symbol.name).length > MAX_HOLDERS) return {};
  const uses = (await references.to(target)).filter(({ kind }) => kind !== "import");
  const callers = uses
    .filter(({ file }) => !file.test)
    .sort((a, b) => Number(b.certain) - Number(a.certain))
    .slice(0, MAX_CALLERS)
    .map(({ file, line, certain }) => {
      const around = enclosingSymbol(file, line);
      return { path: file.path, line, name: `${around ? qualifiedName(around) : ""}${certain ? "" : "?"}` };
    });
  // A file that was withheld may use it too, so these cannot be called its only users.
  if (map.withheld > 0 && uses.length === callers.length) return {};
  return { callers, otherCallers: uses.length - callers.length };
}

/** What the printed lines call. Those of the same file come first, as they are its own steps. */
export async function calleesOf(
  map: CodeMap,
  { file, symbol }: Located,
  printed: readonly Range[],
): Promise<Pointer[]> {
  const references = References.of(map);
  const isPrinted = (line: number) => printed.some(([first, last]) => first <= line && line <= last);
  const calls = await references.from(
    file,
    symbol.line,
    symbol.endLine,
    ({ kind, line }) => kind === "call" && isPrinted(line),
  );
  const targets = new Map<string, Located>();
  for (const target of (calls ?? []).flatMap(({ targets }) => targets.slice(0, 1))) {
    if (target.symbol !== symbol) targets.set(qualifiedName(target.symbol), target);
  }
  return [...targets]
    .sort(([, a], [, b]) => Number(b.file === file) - Number(a.file === file))
    .slice(0, MAX_CALLEES)
    .map(([name, target]) => ({ path: target.file.path, line: target.symbol.line, name }));
}
