// The edges of the call graph, worked out one symbol at a time.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { routesOf } from "../dependents/requests.ts";
import { enclosingSymbol } from "../map/enclosing.ts";
import { type Outgoing, References } from "../references/references.ts";
import { requestsIn } from "../references/requests.ts";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import { hashesOf } from "../words/scan.ts";

/** More namesakes than this, and a call with an unknown receiver is not guessed at. */
const MAX_GUESSES = 2;
const RUNS = /^(?:function|method|constructor|component|hook|route)$/;
const IS_TYPE = /^(?:class|struct|record|interface|enum|type|delegate)$/;

export interface Call extends Located {
  /** How it is reached. An `override` is what runs in place of the step before it. */
  how: "call" | "override" | "guess";
  /** Where the call stands. An override has none. */
  site?: { path: string; line: number };
  /** The caller's uses of it, which tell the overrides that can run. Absent where they are not known. */
  uses?: Outgoing[];
}

export const runs = ({ symbol }: Located): boolean => RUNS.test(symbol.kind);
export const isType = ({ symbol }: Located): boolean => IS_TYPE.test(symbol.kind);
export const keyOf = ({ file, symbol }: Located): string => `${file.path}:${symbol.line}:${symbol.name}`;

export class Calls {
  /** Files whose language cannot say what they call. */
  readonly unread = new Set<string>();
  readonly #map: CodeMap;
  readonly #references: References;
  readonly #withTests: boolean;

  /** @param starts Unless all of them are in tests, a test's fakes are not taken for implementations. */
  constructor(map: CodeMap, starts: readonly Located[]) {
    this.#map = map;
    this.#references = References.of(map);
    this.#withTests = starts.every(({ file }) => file.test);
  }

  /** What a symbol calls or passes on as a function, in source order, and then what overrides it. */
  async from(caller: Located & Pick<Call, "uses">): Promise<Call[]> {
    const { file, symbol } = isType(caller)
      ? (constructorOf(caller) ?? { file: caller.file, symbol: undefined })
      : caller;
    if (!symbol) return [];
    const uses = await this.#references.from(
      file,
      symbol.line,
      symbol.endLine,
      ({ kind }) => kind === "call" || kind === "read",
    );
    if (!uses) this.unread.add(file.path);
    const calls = (uses ?? [])
      .filter(({ name }) => !isAnothersHandler({ file, symbol }, name))
      .flatMap((use) => this.#callsOf(use, file));
    // An interface may have the route, and a class the code.
    const method = symbol.kind === "route" ? (enclosingSymbol(file, symbol.line) ?? symbol) : symbol;
    const isMember = method.parent && method.endLine === symbol.endLine && runs({ file, symbol: method });
    const overrides = isMember ? await this.#references.below({ file, symbol: method }) : [];
    const all = [...calls, ...this.#requestsIn({ file, symbol })];
    for (const one of overrides)
      if (await mayRun(caller.uses, one)) all.push({ ...one, how: "override", uses: caller.uses });
    // Overloads are one step. The longest is most often the one that the others pass on to.
    const size = ({ symbol }: Located) => symbol.endLine - symbol.line;
    const byName = new Map<string, Call>();
    for (const call of all.filter((one) => this.#isWanted(one) && keyOf(one) !== keyOf(caller))) {
      if (await this.#isError(call)) continue;
      const name = `${call.file.path}:${qualifiedName(call.symbol)}`;
      const known = byName.get(name);
      const longest = known && size(known) >= size(call) ? known : call;
      const uses = known ? known.uses && call.uses && [...known.uses, ...call.uses] : call.uses;
      byName.set(name, { ...longest, site: known?.site ?? call.site, uses });
    }
    return [...byName.values()];
  }

  /** Grows with the number of files that have its name. */
  commonness({ symbol }: Located): number {
    return Math.log2(1 + this.#references.holdersOf(symbol.name).length);
  }

  /** The symbols that use one. `site` is in each of them. */
  async to(callee: Located): Promise<Call[]> {
    const uses = (await this.#references.to(callee)).filter(
      ({ kind, file }) => kind !== "import" && kind !== "type" && (this.#withTests || !file.test),
    );
    const takesGuesses = isTelling(callee.symbol.name) || uses.filter(({ certain }) => !certain).length <= MAX_GUESSES;
    const routes = routesOf(callee).filter(({ symbol }) => symbol !== callee.symbol);
    const callers = uses.flatMap(({ file, line, certain }): Call[] => {
      const symbol = enclosingSymbol(file, line);
      return symbol && (certain || takesGuesses)
        ? [{ file, symbol, how: certain ? "call" : "guess", site: { path: file.path, line } }]
        : [];
    });
    return [...callers, ...routes.map((route): Call => ({ ...route, how: "call" }))];
  }

  #requestsIn({ file, symbol }: Located): Call[] {
    const requests = requestsIn(this.#map, file, symbol.line, symbol.endLine);
    return requests.map(({ route, line, certain }) => ({
      ...route,
      how: certain ? "call" : "guess",
      site: { path: file.path, line },
    }));
  }

  #callsOf(use: Outgoing, caller: MappedFile): Call[] {
    const { name, line, kind, targets, isUnplaced } = use;
    const site = { path: caller.path, line };
    if (!isUnplaced)
      return targets
        .filter((target) => kind === "call" || runs(target))
        .map((target) => ({ ...target, how: "call", site, uses: [use] }));
    if (kind !== "call" || !isTelling(name)) return [];
    const namesakes = this.#references
      .holdersOf(name)
      // Languages that embed one another share their conventions.
      .filter(({ conventions }) => conventions === caller.conventions)
      .flatMap((file) =>
        file.symbols
          .filter((symbol) => symbol.name === name && symbol.parent)
          .map((symbol): Call => ({ file, symbol, how: "guess", site })),
      )
      .filter((guess) => this.#isWanted(guess));
    return namesakes.length <= MAX_GUESSES ? namesakes : [];
  }

  /** Throwing one is no step of the work. Its own name need not say what it is, as `NotFound` does not. */
  async #isError(call: Located): Promise<boolean> {
    if (!isType(call)) return false;
    const names = [call.symbol.name, ...(await this.#references.foreignBases(call))];
    return names.some((name) => /(?:Error|Exception)$/.test(name));
  }

  #isWanted({ file }: Located): boolean {
    return this.#withTests || !file.test;
  }
}

/** In `get(list).post(create)`, two routes share a line and each has its own handler. */
function isAnothersHandler({ file, symbol }: Located, name: string): boolean {
  const handles = ({ kind, signature }: Located["symbol"]) =>
    kind === "route" && signature.split(/[ .:]/).at(-1) === name;
  if (symbol.kind !== "route" || handles(symbol)) return false;
  return file.symbols.some((other) => other.line === symbol.line && handles(other));
}

async function mayRun(uses: Outgoing[] | undefined, override: Located): Promise<boolean> {
  for (const use of uses ?? []) if (await use.mayRun(override)) return true;
  return uses === undefined;
}

/** A name such as `get` is as likely to be a library's. */
const isTelling = (name: string): boolean => hashesOf(name).length > 1;

function constructorOf({ file, symbol: type }: Located): Located | undefined {
  const names = ["constructor", type.name, ...(file.conventions.constructors ?? [])];
  const symbol = file.symbols.find(
    ({ name, parent, line }) => parent === type.name && line >= type.line && names.includes(name),
  );
  return symbol && { file, symbol };
}
