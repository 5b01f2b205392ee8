import type { CodeMap } from "orchestration-kit";
import type { Hit } from "orchestration-kit/kits";
import { isLikely } from "./certainty.ts";
import { rankOnce } from "./rank.ts";
import { hitsIn } from "./symbols.ts";

/** A lead scores at most this much below the best. */
const MAX_GAP = 3;

/**
 * The best symbol of each of the best files for a name or a task in plain words, best first. Nobody asked for these, so
 * a doubtful one is left out, and a prompt that is not about the code gets none.
 */
export function bestHits(map: CodeMap, prompt: string, files: number): Hit[] {
  const ranking = rankOnce(map, prompt, files);
  const best = Math.max(...ranking.files.map(({ score }) => score));
  return ranking.files
    .filter((file) => isLikely(file, ranking, best - MAX_GAP))
    .slice(0, files)
    .flatMap((file) => hitsIn(file, ranking).slice(0, 1));
}
