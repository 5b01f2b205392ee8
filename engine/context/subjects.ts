// The symbols and the route that a short prompt names.

import type { CodeMap } from "orchestration-kit";
import type { Caller } from "../map/paths.ts";
import { routesMatching } from "../map/routes.ts";
import { requestIn, symbolNamesIn } from "../prompt/names.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { References } from "../references/references.ts";
import type { Located } from "../references/subject.ts";
import { inProduct, lookUpTarget, passedOver } from "../references/targets.ts";

/** A name that more files declare points at none of them. */
const MAX_DECLARERS = 3;
/** Whoever asks who calls it wants them all, as where an interface, its implementations and a client share a name. */
const MAX_DECLARERS_FOR_USES = 20;
const MAX_HOLDERS = 20;
const DATA = /^(?:property|constant|variable|field|member)$/;

export interface Subjects {
  /** In the order in which the prompt names them. One name can mean several symbols. */
  named: Located[][];
  /** Members that have one of those names too, and are too many to be taken along. */
  namesakes: Located[];
  /** The prompt is nothing but names. */
  isLookup: boolean;
}

export async function subjectsOf(map: CodeMap, { text, asks }: Prompt, caller: Caller): Promise<Subjects> {
  if (!asks.isShort) return { named: [], namesakes: [], isLookup: false };
  const wordCount = text.split(/\s+/).length;
  const request = requestIn(text) ?? "";
  const routes = routesMatching(map, request).slice(0, 1);
  const rest = routes.length > 0 ? text.replace(request, " ") : text;
  const takesPlainWords = asks.uses || asks.flow || asks.subtypes || /\btests? for\b/i.test(text);
  const written = symbolNamesIn(rest, { isAlone: wordCount === 1, takesPlainWords });
  // In a list of names, such as `parse_size clamp`, the plain ones are names too.
  const isList = written.length > 0 && wordCount > 1 && rest.split(/\s+/).every((word) => isDeclared(map, word));
  const names = isList ? symbolNamesIn(rest, { isAlone: true }) : written;
  // Of a field or a constant, the declaration says little. The functions that use it are found by ranking.
  const takesData = asks.uses || names.length === wordCount;
  const symbols: Located[][] = [];
  const namesakes: Located[] = [];
  for (const { name, isPlain } of names) {
    if (!takesData && isCommonWord(map, name.replace(/.*[.:]|\(\)$/g, ""))) continue;
    const all = inProduct(await lookUpTarget(name, map, caller).catch(() => []));
    const found = all.filter((one) => (isPlain ? isCode(one) && !one.file.test : takesData || isCode(one)));
    const wantsAll = (asks.uses && !isPlain) || (asks.subtypes && /^[A-Z]/.test(name));
    const most = wantsAll ? MAX_DECLARERS_FOR_USES : MAX_DECLARERS;
    if (found.length === 0 || (wordCount > 1 && declarersOf(found) > most)) continue;
    // Whoever writes `save` in a sentence may as well mean a method as the function of that name.
    const members = passedOver(name, found, map).filter(isCode);
    const takesMembers = declarersOf([...found, ...members]) <= MAX_DECLARERS;
    symbols.push(takesMembers ? [...found, ...members] : found);
    if (!takesMembers) namesakes.push(...members);
  }
  const named = routes.length > 0 ? [routes, ...symbols] : symbols;
  const isLookup = named.length > 0 && rest.split(/\s+/).filter(Boolean).length === symbols.length;
  return { named, namesakes, isLookup };
}

/** Such as the `md` of a file's name. To look for a private member of that name would mean parsing all its holders. */
function isCommonWord(map: CodeMap, word: string): boolean {
  return /^[a-z]+$/.test(word) && References.of(map).holdersOf(word).length > MAX_HOLDERS && !isDeclared(map, word);
}

const isDeclared = (map: CodeMap, word: string): boolean =>
  References.of(map)
    .holdersOf(word)
    .some(({ symbols }) => symbols.some(({ name }) => name === word));

const declarersOf = (found: Located[]): number => new Set(found.map(({ file }) => file)).size;

const isCode = ({ symbol: { kind, line, endLine } }: Located): boolean => !DATA.test(kind) || endLine - line > 2;
