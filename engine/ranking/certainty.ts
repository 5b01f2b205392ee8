// Tells a match that is good from one that is only the best there is. Scores cannot: some file always comes first.
import { onlySteers } from "../prompt/intent.ts";
import { stemOf } from "../words/document.ts";
import { MAX_OWNERS } from "./exact.ts";
import type { Query } from "./query.ts";
import type { Ranked, Ranking } from "./rank.ts";
import { bestPassage } from "./reading.ts";
import type { Scored } from "./symbols.ts";

/** Set so that most commit subjects of a repo get leads in it, and few of another repo's do. */
const FILE_SHARE = 0.3;
/** And so that hardly any of another repo's get a symbol that is sure. */
const SYMBOL_SHARE = 0.4;
/** Two words meet by chance more often than three do. One proves nothing, even if it is the whole prompt. */
const PAIR_SHARE = 0.55;
/** The words of a longer prompt cannot all stand in one place, so only so many are expected to. */
const EXPECTED_WORDS = 5;
/** In a repo with fewer files, a word may well be missing by chance, and is seldom there by chance. */
const LARGE_REPO = 100;

/** Whether a file is worth offering to someone who did not ask for it. Unless named, it must score `least`. */
export function isLikely({ exact, stops, score, evidence }: Ranked, ranking: Ranking, least: number): boolean {
  if (stops.length > 0 || (exact && hasCode(ranking.query))) return true;
  return score >= least && Math.max(score, evidence) >= FILE_SHARE * expectedWeight(ranking);
}

export function isSure(unit: Scored, file: Ranked, ranking: Ranking): boolean {
  if (unit.stop) return true;
  if (onlySteers(ranking.query.text)) return false;
  if ((unit.signals.quote ?? 0) >= 1 / MAX_OWNERS || isNamed(unit, file, ranking)) return true;
  const { weight, terms } = bestPassage(unit.mentions, ranking.weights);
  const share = (file.share * weight) / expectedWeight(ranking);
  return terms > 2 ? share >= SYMBOL_SHARE : terms === 2 && share >= PAIR_SHARE;
}

/** In a sentence, a plain word that happens to be a symbol's name proves nothing. */
const hasCode = ({ identifiers, text }: Query) => identifiers.length > 0 || !/\s/.test(text) || /\w\.\w/.test(text);

function isNamed({ symbol }: Scored, { file, exact, share }: Ranked, { query, holders }: Ranking): boolean {
  if (!symbol) return false;
  if (exact?.symbols.includes(symbol)) return query.lookup?.isSpelledOut === false || hasCode(query);
  if (share < 1 || !query.codeNames.has(symbol.name)) return false;
  // Any repo may have a `get`, so such a name counts only after that of its class or its module.
  if (query.text.includes(`${symbol.parent ?? stemOf(file.path)}.${symbol.name}`)) return true;
  const term = query.identifiers.find(({ text }) => text === symbol.name)?.term;
  return term !== undefined && (holders[term] as number) <= MAX_OWNERS;
}

/** Grows with how rare the prompt's words are, and with the number of files that could match by chance. */
function expectedWeight({ query, weights, holders, searched }: Ranking): number {
  const rarest = weights
    .map((weight, term) => (holders[term] ? weight : weight * Math.min(1, searched / LARGE_REPO)))
    .filter((_, term) => query.terms[term]?.kind === "word")
    .sort((a, b) => b - a)
    .slice(0, EXPECTED_WORDS);
  const chance = Math.log(searched + 1);
  return rarest.reduce((sum, weight) => sum + weight, chance) * Math.min(1, chance / Math.log(LARGE_REPO));
}
