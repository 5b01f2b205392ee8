// Where a chain of calls ends because it hands over to whoever listens: a message, an event or a callback.

import type { CodeMap } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import { isType, runs } from "./calls.ts";

const SENDS =
  /\b(?:emit|dispatch|publish|send|trigger|fire|raise|notify|broadcast|enqueue|invoke|post_?message)\w*\s*(?:<[^>]*>)?\(/i;
const SENDS_NAMED = new RegExp(`${SENDS.source}\\s*(["'\`])([\\w:./-]{3,})\\1`, "i");
const HOLDS_CALLBACK = /^(?:event|property|variable|field)$/;

interface Site {
  file: Located["file"];
  line: number;
}

export interface Handover {
  name: string;
  /** Where it is sent or called. */
  path: string;
  line: number;
  /** The other places that use the name, among which the listeners are. */
  users: { path: string; line: number; in: string }[];
}

export async function handoversIn(map: CodeMap, { file, symbol }: Located): Promise<Handover[]> {
  const references = References.of(map);
  const { lines } = map.show(file.path);
  // What is sent often stands on the line after the verb.
  const isSent = (line: number) => SENDS.test(lines.slice(Math.max(0, line - 2), line).join(" "));
  const isElsewhere = ({ path, line }: { path: string; line: number }) =>
    path !== file.path || line < symbol.line || line > symbol.endLine;
  const handovers = new Map<string, Handover>();
  const add = (name: string, line: number, places: Site[]) => {
    const users = places
      .filter((place) => !place.file.test)
      .map(describe)
      .filter(isElsewhere);
    if (users.length > 0) handovers.set(name, { name, path: file.path, line, users });
  };

  for (const { kind, line, name, targets } of (await references.from(file, symbol.line, symbol.endLine)) ?? []) {
    const [target] = targets;
    if (!target || runs(target) || handovers.has(qualifiedName(target.symbol))) continue;
    const isMessage = isType(target) && kind === "call" && isSent(line);
    const isCallback = HOLDS_CALLBACK.test(target.symbol.kind) && kind === "call";
    const isEvent = !isType(target) && kind === "read" && isSignalled(lines[line - 1] ?? "", name);
    if (!isMessage && !isCallback && !isEvent) continue;
    add(
      qualifiedName(target.symbol),
      line,
      (await references.to(target)).filter(
        (use) => use.kind !== "import" && use.certain && !(isCallback && use.kind === "call"),
      ),
    );
  }
  for (let line = symbol.line; line <= symbol.endLine; line++) {
    const name = SENDS_NAMED.exec(lines.slice(line - 1, line + 1).join(" "))?.[2];
    if (name && SENDS.test(lines[line - 1] ?? "") && !handovers.has(`"${name}"`))
      add(`"${name}"`, line, placesOfString(map, name));
  }
  return [...handovers.values()];
}

/** `saved.send(…)`, `Saved?.Invoke(…)` or `emit(Events.SAVED, …)`. */
function isSignalled(line: string, name: string): boolean {
  const at = line.indexOf(name);
  const before = line.slice(0, at);
  const rest = line.slice(at + name.length);
  const isSender =
    /^\??\./.test(rest) &&
    SENDS.exec(rest)?.index === rest.indexOf(".") + 1 &&
    !/^\??\.(?:send|publish|dispatch|enqueue)\w/i.test(rest);
  return isSender || (/^[A-Z\d_]+$/.test(name) && SENDS.test(before));
}

function placesOfString(map: CodeMap, name: string) {
  const [word = ""] = (name.match(/\w+/g) ?? []).sort((a, b) => b.length - a.length);
  const spellings = ['"', "'", "`"].map((quote) => quote + name + quote);
  return References.of(map)
    .holdersOf(word)
    .flatMap((file) => {
      const lines = map.repo.read(file.path)?.split("\n") ?? [];
      return lines.flatMap((text, at) =>
        spellings.some((spelling) => text.includes(spelling)) ? { file, line: at + 1 } : [],
      );
    });
}

function describe({ file, line }: Site): Handover["users"][number] {
  const around = enclosingSymbol(file, line);
  return { path: file.path, line, in: around ? qualifiedName(around) : "" };
}
