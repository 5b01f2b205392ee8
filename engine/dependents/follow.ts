// Follows a change from symbol to symbol by references. Where that would take reading much of the repo, it hands what is
// left over to the imports, which know only files and top-level names.

import { type CodeMap, type MappedFile, remembered } from "orchestration-kit";
import { WHOLE_MODULE } from "../map/barrels.ts";
import { enclosingSymbol } from "../map/enclosing.ts";
import { ownersOf } from "../outline/sections.ts";
import { type Reference, References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { qualifiedName } from "../text/symbols.ts";
import type { FileUses } from "./file-uses.ts";
import { type Requested, routesOf, testsRequesting } from "./requests.ts";
import { type Reach, stepsFrom } from "./spread.ts";

/** Files that may be read for symbols that nobody asked about by name. About a second's work, the first time. */
const MAX_FILES = 150;
const MAX_DISTANCE = 4;
/** More uncertain uses than this are mostly namesakes', so they are listed and not followed. */
const FEW_GUESSES = 5;

interface Reached extends Located {
  /** The distance of its users from the change: 1 for those of a changed symbol. */
  distance: number;
  how: "uses" | "may-use";
}

export class Follower {
  readonly steps: Reach[] = [];
  readonly #map: CodeMap;
  readonly #requests: Requested[];
  readonly #uses: FileUses;
  readonly #references: References;
  readonly #read = new Set<MappedFile>();
  /** Overloads are one subject, so a symbol is known by its file and its name. */
  readonly #seen = new Set<string>();
  readonly #loaded = new Set<string>();
  /** For each user, the first of the loaded files that it depends on. */
  readonly #firstLoads = new Map<string, string>();
  readonly #pending: Reached[] = [];

  /** @param requests It adds to these the routes that it reaches. */
  constructor(map: CodeMap, uses: FileUses, requests: Requested[]) {
    this.#map = map;
    this.#requests = requests;
    this.#uses = uses;
    this.#references = References.of(map);
  }

  /** @param isAsked They were named, so all their uses are found, whatever it takes. */
  async follow(changed: readonly Located[], isAsked: boolean): Promise<Reach[]> {
    const cost = ({ symbol }: Located) => this.#references.holdersOf(symbol.name).length;
    for (const one of changed.toSorted((a, b) => cost(a) - cost(b))) this.#reach({ ...one, distance: 1, how: "uses" });
    for (const reached of this.#pending) {
      if ((isAsked && reached.distance === 1) || this.#canAfford(reached)) await this.#byReferences(reached);
      else this.#byImports(reached);
      if (!reached.file.test) await this.#byRequests(reached);
    }
    return this.steps;
  }

  #reach(reached: Reached): void {
    const { file, symbol, isOneOverload } = reached;
    const key = `${file.path}\0${qualifiedName(symbol)}\0${isOneOverload || routesOf(reached).length > 0 ? symbol.line : ""}`;
    if (this.#seen.has(key)) return;
    this.#seen.add(key);
    this.#pending.push(reached);
  }

  #canAfford({ symbol, distance }: Reached): boolean {
    if (distance > MAX_DISTANCE) return false;
    const unread = this.#references.holdersOf(symbol.name).filter((file) => !this.#read.has(file));
    if (this.#read.size + unread.length > MAX_FILES) return false;
    for (const file of unread) this.#read.add(file);
    return true;
  }

  async #byReferences(reached: Reached): Promise<void> {
    const { file, symbol, distance } = reached;
    const references = symbol.kind === "route" ? [] : await this.#references.to(reached);
    const users = new Set(references.flatMap((use) => (use.kind === "import" ? [] : use.file)));
    const followsGuesses = references.filter(({ certain }) => !certain).length <= FEW_GUESSES;
    for (const reference of references) {
      const how = reference.certain ? reached.how : "may-use";
      // A file that only imports it would still fail to load without it, and no symbol of its own leads further.
      const isFollowed = users.has(reference.file);
      if (reference.file !== file) this.steps.push({ ...this.#stepFor(reference, reached, how), isFollowed });
      if (reference.kind === "import" || !(reference.certain || followsGuesses)) continue;
      const around = enclosingSymbol(reference.file, reference.line);
      if (around) this.#reach({ file: reference.file, symbol: around, distance: distance + 1, how });
      else this.#byLoading(reference.file.path, distance + 1);
    }
    // What nobody calls by name is called by a framework, for whoever uses the type.
    const owner = references.some(({ certain }) => certain) ? undefined : ownersOf(file.symbols).get(symbol);
    if (owner) this.#reach({ file, symbol: owner as Located["symbol"], distance: distance + 1, how: "may-use" });
  }

  /** A statement outside any symbol runs when its module loads, and could affect all of it. */
  #byLoading(on: string, distance: number): void {
    if (this.#loaded.has(on)) return;
    this.#loaded.add(on);
    for (const use of this.#uses.of(on)) {
      // Only a user's nearest step counts, and in a chain of barrels each file has all the later ones as users.
      const first = remembered(this.#firstLoads, `${use.user}\0${use.how === "re-exports"}`, () => on);
      if (first === on) this.steps.push({ ...use, on, distance, how: use.how === "re-exports" ? use.how : "may-use" });
    }
  }

  async #byRequests(reached: Reached): Promise<void> {
    const { distance } = reached;
    for (const route of routesOf(reached)) {
      if (this.#requests.some((known) => known.route.symbol === route.symbol)) continue;
      const tests = await testsRequesting(this.#map, route);
      this.#requests.push({ route, tests, distance });
      const step = { on: route.file.path, name: route.symbol.name, distance, isFollowed: true };
      this.steps.push(...tests.map(({ path }): Reach => ({ ...step, user: path, how: "may-use" })));
      for (const { file, line, certain } of await this.#references.to(route)) {
        if (file.test) continue;
        const how = certain ? reached.how : "may-use";
        const symbol = enclosingSymbol(file, line);
        this.steps.push({ ...step, user: file.path, how, isFollowed: symbol !== undefined });
        if (symbol) this.#reach({ file, symbol, distance: distance + 1, how });
      }
    }
  }

  #stepFor({ file: { path: user }, kind }: Reference, { file, symbol, distance }: Reached, how: Reached["how"]): Reach {
    const imports = this.#uses.between(user, file.path);
    const passesOn = kind === "import" && imports.length > 0 && imports.every((use) => use.how === "re-exports");
    const { via } = imports.find(({ name }) => name === symbol.name) ?? {};
    return {
      user,
      on: file.path,
      name: qualifiedName(symbol),
      distance,
      how: passesOn ? "re-exports" : how,
      via,
    };
  }

  #byImports({ file, symbol, distance, how }: Reached): void {
    const owners = ownersOf(file.symbols);
    let top: Pick<Located["symbol"], "name" | "export"> = symbol;
    for (let owner = owners.get(symbol); owner; owner = owners.get(owner)) top = owner;
    // An internal symbol reaches others through its neighbours in the file, and imports cannot say which those are.
    const isTaken = (name: string) =>
      top.export === "internal" || [top.name, symbol.name, WHOLE_MODULE, top.export].includes(name);
    const steps = stepsFrom(this.#uses, file.path).filter(({ name }) => isTaken(name));
    const isExact = top === symbol && top.export !== "internal";
    this.steps.push(...steps.map((step) => further(step, isExact ? distance : distance + 1, how)));
  }
}

const further = (step: Reach, distance: number, how: Reached["how"]): Reach => ({
  ...step,
  distance,
  how: step.how === "uses" ? how : step.how,
});
