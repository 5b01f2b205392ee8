import type { CodeMap } from "orchestration-kit";
import type { Hit } from "orchestration-kit/kits";
import { Query } from "./query.ts";
import { type Ranked, type Ranking, rank } from "./rank.ts";
import { hitsIn } from "./symbols.ts";

/** Set so that most commit subjects of a repo get leads in it, and few of another repo's do. */
const MIN_SHARE = 0.3;
/** The words of a longer prompt cannot all stand in one place, so only so many are expected to. */
const EXPECTED_WORDS = 5;
/** In a repo with fewer files, a word may well be missing by chance, and is seldom there by chance. */
const LARGE_REPO = 100;
/** A lead scores at most this much below the best. */
const MAX_GAP = 3;

const lastAnswers = new WeakMap<CodeMap, { prompt: string; files: number; hits: Hit[] }>();

/**
 * The best symbol of each of the best files for a name or a task in plain words, best first. Nobody asked for these, so
 * a doubtful one is left out, and a prompt that is not about the code gets none.
 */
export function bestHits(map: CodeMap, prompt: string, files: number): Hit[] {
  // Several plugins ask about each prompt, and the search is most of what the prompt hook costs.
  const known = lastAnswers.get(map);
  const isKnown = known?.prompt === prompt && known.files >= files;
  const answer = isKnown ? known : { prompt, files, hits: findLeads(map, prompt, files) };
  lastAnswers.set(map, answer);
  return answer.hits.slice(0, files);
}

function findLeads(map: CodeMap, prompt: string, files: number): Hit[] {
  const query = new Query(prompt);
  const ranking = rank(map, query, files);
  const best = Math.max(...ranking.files.map(({ score }) => score));
  const needed = MIN_SHARE * expectedScore(query, ranking, map.files.length);
  // In a sentence, a plain word that happens to be a symbol's name proves nothing.
  const hasCode = query.identifiers.length > 0 || !/\s/.test(query.text) || /\w\.\w/.test(query.text);
  const isLead = ({ exact, score, evidence }: Ranked) =>
    (exact !== undefined && hasCode) || (score >= best - MAX_GAP && Math.max(score, evidence) >= needed);
  return ranking.files
    .filter(isLead)
    .slice(0, files)
    .flatMap((file) => hitsIn(file, query, ranking.weights).slice(0, 1));
}

/** Grows with how rare the prompt's words are, and with the number of files that could match by chance. */
function expectedScore({ terms }: Query, { weights, holders }: Ranking, files: number): number {
  const rarest = weights
    .map((weight, term) => (holders[term] ? weight : weight * Math.min(1, files / LARGE_REPO)))
    .filter((_, term) => terms[term]?.kind === "word")
    .sort((a, b) => b - a)
    .slice(0, EXPECTED_WORDS);
  const chance = Math.log(files + 1);
  return rarest.reduce((sum, weight) => sum + weight, chance) * Math.min(1, chance / Math.log(LARGE_REPO));
}
