// The uses that an edit has left behind: those of a symbol that is gone, or whose signature has changed.
import { type CodeMap, shellQuote } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { constructedBy, References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { collect } from "../references/values.ts";
import { clipped, quoted } from "../text/lines.ts";
import { qualifiedName } from "../text/symbols.ts";
import { largestStatement } from "./blocks.ts";

const MAX_USES = 10;
const MAX_TEXT = 120;
/** Finding the uses of a name that more files hold would keep the agent waiting. */
const MAX_HOLDERS = 40;

export interface Edit {
  /** The last commit before it. */
  before: CodeMap;
  after: CodeMap;
  /** The files that it changed, made or deleted. */
  paths: readonly string[];
  wasTold(key: string): boolean;
}

export interface Consequence {
  /** It is told once: while the first of these is new. */
  keys: string[];
  /** Empty where there is nothing to tell, and only the keys are to be kept. */
  text: string;
  /** The files that it points to. */
  paths: string[];
}

interface Place {
  path: string;
  line: number;
  certain: boolean;
}

/** @param subject As it is now. */
export function callersLeftBehind({ before, after, paths, wasTold }: Edit, subject: Located): Promise<Consequence> {
  const key = `${subject.file.path} ${qualifiedName(subject.symbol)}`;
  return consequence(
    after,
    after,
    subject,
    "has a new signature",
    [`${key} ${subject.symbol.signature}`, key],
    (use) => {
      // Callers that were mended for an earlier signature differ from the commit, and are behind all the same.
      const isBehind = (wasTold(key) && !paths.includes(use.path)) || sameLineIn(before, after, use) !== undefined;
      return isBehind && !use.isImport ? use.line : undefined;
    },
  );
}

/** @param subject As it was. */
export function usersLeftBehind({ before, after }: Edit, subject: Located): Promise<Consequence> {
  const { file, symbol } = subject;
  return consequence(
    before,
    after,
    subject,
    "is gone",
    [`${file.path} ${qualifiedName(symbol)} is gone`],
    async (use) => {
      const line = sameLineIn(after, before, use);
      return line === undefined || (await isStillBound(after, use.path, line, symbol.name)) ? undefined : line;
    },
  );
}

/** @param lineNow Where a use in `map` stands in `after`, if it is behind. */
async function consequence(
  map: CodeMap,
  after: CodeMap,
  subject: Located,
  what: string,
  keys: string[],
  lineNow: (use: Place & { isImport: boolean }) => number | undefined | Promise<number | undefined>,
): Promise<Consequence> {
  const told = `${qualifiedName(subject.symbol)} ${what}`;
  const name = (constructedBy(subject) && subject.symbol.parent) || subject.symbol.name;
  const references = References.of(map);
  if (references.holdersOf(name).length > MAX_HOLDERS)
    return { keys, text: `${told}. To list its uses: git grep -nw ${shellQuote(name)}`, paths: [] };
  const found = await collect(await references.to(subject), async ({ file: { path }, line, certain, kind }) => {
    const now = await lineNow({ path, line, certain, isImport: kind === "import" });
    return now === undefined ? [] : [{ path, line: now, certain }];
  });
  const places = distinctBy(found, ({ path, line }) => `${path}:${line}`);
  if (places.length === 0) return { keys, text: "", paths: [] };
  const rows = places.slice(0, MAX_USES).map(({ path, line, certain }) => {
    const text = clipped(after.show(path).lines[line - 1]?.trim() ?? "", MAX_TEXT);
    return `${quoted(path)}:${line}${certain ? "" : "?"} ${text}`;
  });
  const more = places.length > MAX_USES ? [`… and ${places.length - MAX_USES} more`] : [];
  const text = [`${told}, and these uses were not changed:`, ...rows, ...more].join("\n");
  return { keys, text, paths: places.map(({ path }) => path) };
}

/** Where a line of one map stands in another, if it and the rest of its statement read the same there. */
function sameLineIn(other: CodeMap, own: CodeMap, { path, line }: Place): number | undefined {
  if (own.file(path)?.id === other.file(path)?.id) return line;
  const here = own.show(path).lines;
  const there = other.show(path).lines;
  const { endLine } = largestStatement(here, line, { line, endLine: here.length }, 0);
  // A call's arguments may stand on the lines after it.
  const statement = here.slice(line - 1, /[(,]\s*$/.test(here[line - 1] ?? "") ? endLine : line);
  const starts = there.flatMap((_, at) => (statement.every((text, step) => there[at + step] === text) ? at + 1 : []));
  return starts.sort((a, b) => Math.abs(a - line) - Math.abs(b - line))[0];
}

/** As when the symbol has only moved to another file. */
async function isStillBound(map: CodeMap, path: string, line: number, name: string): Promise<boolean> {
  const file = map.file(path);
  const uses = file && (await References.of(map).from(file, line, line, (use) => use.name === name));
  return uses?.some(({ targets }) => targets.length > 0) === true;
}
