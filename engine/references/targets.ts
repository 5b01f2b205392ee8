// Turns what a caller names into symbols.

import { type CodeMap, type MappedFile, type Use, UserError } from "orchestration-kit";
import { enclosingSymbol } from "../map/enclosing.ts";
import { type Caller, filesUnder, repoPath } from "../map/paths.ts";
import { routesMatching } from "../map/routes.ts";
import { count } from "../text/count.ts";
import { quoted } from "../text/lines.ts";
import { qualifiedName } from "../text/symbols.ts";
import { linesHolding } from "../text/whole-word.ts";
import { holdersOf } from "../words/holders.ts";
import { linesWith, type Mention } from "./mentions.ts";
import { References } from "./references.ts";
import type { Located } from "./subject.ts";
import { collect } from "./values.ts";

/** How many files with a use are asked what `cart.total` means, once there is an answer. */
const FILES_ASKED = 3;
const MAX_FILES_ASKED = 10;
const MAX_PLACES = 3;

/** What `NAME`, `Parent.name`, `PATH:NAME`, `PATH:LINE` or a route means. Empty if nothing has that name. */
export async function lookUpTarget(word: string, map: CodeMap, caller: Caller): Promise<Located[]> {
  const routes = routesMatching(map, word);
  if (routes.length > 0) {
    return routes.filter(({ score }) => score === routes[0]?.score).map(({ file, symbol }) => ({ file, symbol }));
  }
  const [, within, given = word] = /^(.+?):([^:/\\]+)$/.exec(word.replaceAll("::", ".")) ?? [];
  const files = within === undefined ? map.files : filesUnder(repoPath(within, map, caller), map);
  const line = within === undefined ? undefined : /^(\d+)(?:-\d+)?$/.exec(given)?.[1];
  if (line !== undefined) {
    return files.slice(0, 1).flatMap((file) => {
      const symbol = enclosingSymbol(file, Number(line));
      const overloads = file.symbols.filter(
        (one) => one.kind === symbol?.kind && qualifiedName(one) === qualifiedName(symbol),
      );
      return symbol ? [{ file, symbol, ...(overloads.length > 1 && { isOneOverload: true }) }] : [];
    });
  }
  const dotted = given.replaceAll("::", ".").replace(/\(\)$/, "");
  const name = dotted.slice(dotted.lastIndexOf(".") + 1);
  // A name may have separators of its own, as Terraform's `var.region` and a script's `log::info` do.
  const spellings = name === dotted ? [] : [dotted, dotted.replaceAll(".", "::")];
  const whole = spellings.flatMap((spelling) => symbolsNamed(spelling, holdersOf(files, name)));
  if (whole.length > 0) return whole;
  // A default export is known by its file, and has no name in the text.
  const mapped = symbolsNamed(name, within === undefined ? mayDeclare(map, name) : files);
  const found = best(dotted, mapped);
  if (found.length > 0) return found;
  // Finding a private member takes a parse, and much that has a dot, such as `payload.json`, is none.
  const owners = dotted.split(".").slice(-2, -1).reduce(holdersOf, files);
  const hidden = best(dotted, await References.of(map).hiddenMembers(name, owners));
  if (hidden.length > 0 || mapped.length === 0) return hidden;
  const inherited = await fromBases(dotted, files, map);
  return inherited.length > 0 ? inherited : asWritten(dotted, mapped, files, map);
}

/** `Cart.total`, where it is a base of `Cart` that declares `total`. */
async function fromBases(dotted: string, files: readonly MappedFile[], map: CodeMap): Promise<Located[]> {
  const [name = "", owner] = dotted.split(".").reverse();
  const types = owner ? symbolsNamed(owner, holdersOf(files, owner)) : [];
  return collect(types, (type) => References.of(map).inherited(type, name));
}

/** The members that a bare name does not mean, since a top-level symbol has that name too. */
export function passedOver(word: string, found: readonly Located[], map: CodeMap): Located[] {
  const hidesMembers = found.length > 0 && found.every(({ symbol }) => symbol.name === word && !symbol.parent);
  const namesakes = hidesMembers ? symbolsNamed(word, References.of(map).holdersOf(word)) : [];
  // A constructor may bear its type's name.
  return namesakes.filter(({ file, symbol: { parent } }) => parent && parent !== word && !file.test);
}

/** People name a member as the code does, after a variable: `cart.total`. The places that spell it so tell whose it is. */
async function asWritten(
  dotted: string,
  members: Located[],
  files: readonly MappedFile[],
  map: CodeMap,
): Promise<Located[]> {
  const name = members[0]?.symbol.name;
  // A file that imports one of the candidates is the likeliest to say what its variable is.
  const homes = new Set(members.map(({ file }) => file.path));
  const rank = (file: MappedFile) => (file.imports.some(({ path }) => homes.has(path)) ? 0 : 2) + Number(file.test);
  const references = References.of(map);
  const holders = dotted.split(".").reduce(holdersOf, files);
  const found = new Map<string, Located>();
  let read = 0;
  for (const file of holders.toSorted((a, b) => rank(a) - rank(b))) {
    const lines = linesHolding(map.repo.read(file.path) ?? "", dotted);
    if (lines.length === 0) continue;
    const isMeant = (use: Use) => use.name === name && lines.includes(use.line);
    const uses = (await references.from(file, 1, Math.max(...lines), isMeant)) ?? [];
    for (const target of uses.flatMap(({ targets }) => targets))
      found.set(`${target.file.path}:${target.symbol.line}`, target);
    if (uses.length > 0 && ++read >= (found.size > 0 ? FILES_ASKED : MAX_FILES_ASKED)) break;
  }
  return [...found.values()];
}

/** As `lookUpTarget`, and throws where there is nothing. */
export async function expectTarget(word: string, map: CodeMap, caller: Caller): Promise<Located[]> {
  const found = await lookUpTarget(word, map, caller);
  if (found.length > 0) return found;
  const [, within, name = word] = /^(.+?):([^:/\\]+)$/.exec(word) ?? [];
  if (within !== undefined && /^\d+$/.test(name)) {
    throw new UserError(
      `line ${name} of ${quoted(within)} is in no symbol.`,
      `\`orch outline ${quoted(within)}\` lists its symbols.`,
    );
  }
  if (within === undefined) expectNoMention(word, map);
  throw new UserError(
    within === undefined ? `there is no symbol ${quoted(word)}.` : `${quoted(within)} declares no ${quoted(name)}.`,
    `Check its spelling and case, or search with \`orch find ${quoted(name)}\`.`,
  );
}

/** A name that is no symbol and stands in the text is no misspelling, so the error shows where it stands. */
export function expectNoMention(word: string, map: CodeMap): void {
  const mentions = mentionsOfUnknown(word, map);
  if (mentions.length === 0) return;
  const lines = count(mentions.length, "line");
  const places = mentions.slice(0, MAX_PLACES).map(({ path, line }) => `${quoted(path)}:${line}`);
  throw new UserError(
    `no mapped file declares ${quoted(word)}, but it stands on ${lines}, such as ${places.join(", ")}.`,
    `\`orch refs ${quoted(word)}\` lists them.`,
  );
}

/** The lines that hold a name which no mapped file declares. `Plan.leave` may be written as just `leave`. */
export function mentionsOfUnknown(word: string, map: CodeMap): Mention[] {
  const [, owner, name] = /^(.+?)(?:\.|::|#)([\p{ID_Continue}$]+)$/u.exec(word) ?? [];
  if (!owner || !name) return linesWith(map, word);
  // A misspelt owner, or a member that a mapped type lacks, is an error, and must not pass for another type's member.
  const isUnmapped = symbolsNamed(owner, mayDeclare(map, owner)).length === 0 && linesWith(map, owner).length > 0;
  return linesWith(map, isUnmapped ? name : word);
}

/** A component is named after its file or its folder, and need not have that name in its text. */
function mayDeclare(map: CodeMap, name: string): MappedFile[] {
  const holders = new Set(References.of(map).holdersOf(name));
  const letters = [...name.replace(/[^\p{L}\d]/gu, "")].join("[\\W_]*");
  const inPath = new RegExp(`/[\\W_]*${letters}[\\W_]*(?:/index)?\\.`, "iu");
  return map.files.filter((file) => holders.has(file) || inPath.test(`/${file.path}`));
}

const symbolsNamed = (name: string, files: readonly MappedFile[]): Located[] =>
  files.flatMap((file) => file.symbols.filter((symbol) => symbol.name === name).map((symbol) => ({ file, symbol })));

/** A top-level symbol hides members of the same name. A module or a namespace may stand before either. */
function best(dotted: string, candidates: Located[]): Located[] {
  const inModule = ({ file, symbol }: Located) =>
    `.${file.path.replace(/(?:\/(?:index|__init__))?\.\w+$/, "").replaceAll("/", ".")}.${qualifiedName(symbol)}`;
  const ways = [
    ({ symbol }: Located) => qualifiedName(symbol) === dotted,
    (candidate: Located) => inModule(candidate).endsWith(`.${dotted}`),
    ({ symbol }: Located) => symbol.parent !== undefined && dotted.endsWith(`.${qualifiedName(symbol)}`),
  ];
  return ways.map((isMeant) => candidates.filter(isMeant)).find(({ length }) => length > 0) ?? [];
}

/** A test's helper counts only where the product has nothing of that name. */
export function inProduct(targets: Located[]): Located[] {
  const own = targets.filter(({ file }) => !file.test);
  return own.length > 0 ? own : targets;
}
