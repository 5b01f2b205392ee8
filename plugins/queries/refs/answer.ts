import type { CommandContext } from "orchestration-kit";
import type { Located } from "orchestration-kit/kits";
import { expectTarget, passedOver, type SymbolSite, siteOf, type Uses, usesOf } from "../../../engine/index.ts";

export interface Answer extends Uses {
  /** Where there are any: members of the same name, whose uses are not listed. */
  namesakes?: SymbolSite[];
}

export async function answer(words: string[], context: CommandContext): Promise<Answer> {
  const map = await context.project.map();
  const targets: Located[] = [];
  const namesakes: Located[] = [];
  for (const word of words) {
    const found = await expectTarget(word, map, context);
    targets.push(...found);
    namesakes.push(...passedOver(word, found, map));
  }
  const uses = await usesOf(map, targets);
  return namesakes.length > 0 ? { ...uses, namesakes: namesakes.map(siteOf) } : uses;
}
