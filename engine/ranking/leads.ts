import type { CodeMap } from "orchestration-kit";
import type { Prompt } from "../prompt/prompt.ts";
import { isLikely } from "./certainty.ts";
import { type Hit, hitsIn } from "./hits.ts";
import { rank } from "./rank.ts";

/** A lead scores at most this much below the best. */
const MAX_GAP = 3;
/** How many places in the code are looked up for a prompt. */
const LEADS = 4;

/**
 * The best symbol of each of the best files for a prompt, best first. Nobody asked for these, so a doubtful one is left
 * out, and a prompt that is not about the code gets none.
 */
export function leadsFor(map: CodeMap, prompt: Prompt, files = LEADS): Hit[] {
  const ranking = rank(map, prompt, files);
  const best = Math.max(...ranking.files.map(({ score }) => score));
  return ranking.files
    .filter((file) => isLikely(file, ranking, best - MAX_GAP))
    .slice(0, files)
    .flatMap((file) => hitsIn(file, ranking).slice(0, 1));
}
