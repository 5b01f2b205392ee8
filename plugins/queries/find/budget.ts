// Fits hits into a budget of tokens.

import { clipped, qualifiedName } from "orchestration-kit/kits";
import { estimateTokens, formatHit, type Group, type Hit, MIN_FILES } from "../../../engine/index.ts";
import { type Answer, CUT_NOTE } from "./format.ts";

/** In characters. What was asked for by name gets more room than a guess. */
const NAMED_SIGNATURE = 600;
const GUESSED_SIGNATURE = 160;
const MAX_NAME = 80;

/**
 * Spends the budget on the first files' best symbols, then on their other symbols, then on further files.
 * A group is worked out only if there may be room for it.
 */
export function pack(groups: Group[], budget: number, hasMore: boolean): Answer {
  let left = budget - estimateTokens(CUT_NOTE);
  let truncated = hasMore;
  const shown: Hit[][] = [];
  const show = (hit: Hit, at: number) => {
    const cost = costOf(hit);
    if (cost > left) truncated = true;
    else {
      shown[at] = [...(shown[at] ?? []), hit];
      left -= cost;
    }
    return shown[at]?.at(-1) === hit;
  };

  const first = groups.slice(0, MIN_FILES).map((group) => group());
  const bare = first.map(({ hits }) => costOf(shortened(hits[0] as Hit, 0)));
  const isWhole = first.every(({ hits, isNamed }, at) => {
    const owed = bare.slice(at + 1).reduce((sum, cost) => sum + cost, 0);
    // Where the budget cannot name them all, the better files get their signatures.
    const room = left - owed >= (bare[at] ?? 0) ? left - owed : left;
    return show(within(hits[0] as Hit, lengthFor(isNamed), room), at);
  });
  if (!isWhole) return { hits: shown.flat(), truncated };

  const showAll = ({ hits, isNamed }: ReturnType<Group>, at: number, from: number) =>
    hits.slice(from).every((hit) => show(shortened(hit, lengthFor(isNamed)), at));
  for (const [at, group] of first.entries()) showAll(group, at, 1);
  groups.slice(MIN_FILES).every((group, at) => showAll(group(), MIN_FILES + at, 0));
  return { hits: shown.flat(), truncated };
}

const lengthFor = (isNamed: boolean) => (isNamed ? NAMED_SIGNATURE : GUESSED_SIGNATURE);
const costOf = (hit: Hit) => estimateTokens(`${formatHit(hit)}\n`);

/** A signature is never cut to less than the name: what stands before that goes first. */
function shortened(hit: Hit, length: number): Hit {
  const { signature, name } = hit;
  if (signature.length <= length) return hit;
  const qualified = signature.includes(qualifiedName(hit)) ? qualifiedName(hit) : name;
  const start = Math.max(signature.indexOf(qualified), 0);
  const rest = start === 0 || start + qualified.length < length ? signature : `… ${signature.slice(start)}`;
  return { ...hit, signature: clipped(rest, Math.max(length, Math.min(qualified.length, MAX_NAME) + 3)) };
}

function within(hit: Hit, length: number, tokens: number): Hit {
  const short = shortened(hit, length);
  return length === 0 || costOf(short) <= tokens ? short : within(hit, Math.floor(length * 0.75), tokens);
}
