import type { Project } from "orchestration-kit";
import { type Answer, formatHit } from "./format.ts";
import { bestHits } from "./hits.ts";

export async function answer(project: Project, query: string, budget: number): Promise<Answer> {
  const all = bestHits(await project.map(), query, 20);
  let spent = 0;
  const hits = all.filter((hit, at) => {
    spent += formatHit(hit).length / 3;
    return at < 5 || spent <= budget;
  });
  return { hits, truncated: hits.length < all.length };
}
