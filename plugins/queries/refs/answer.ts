import type { CommandContext } from "orchestration-kit";
import type { Located } from "orchestration-kit/kits";
import {
  expectTarget,
  lookUpTarget,
  type Mention,
  mentionsOfUnknown,
  passedOver,
  type SymbolSite,
  siteOf,
  type Uses,
  usesOf,
  withMentions,
} from "../../../engine/index.ts";

export interface Answer extends Uses {
  mentions: Mention[];
  /** Where there are any: members of the same name, whose uses are not listed. */
  namesakes?: SymbolSite[];
  /** Where there are any: the targets that no mapped file declares, and that have only mentions. */
  undeclared?: string[];
}

export async function answer(words: string[], context: CommandContext): Promise<Answer> {
  const map = await context.project.map();
  const targets: Located[] = [];
  const namesakes: Located[] = [];
  const undeclared = new Map<string, Mention[]>();
  for (const word of words) {
    const found = await lookUpTarget(word, map, context);
    const mentions = found.length > 0 ? [] : mentionsOfUnknown(word, map);
    if (mentions.length > 0) undeclared.set(word, mentions);
    else targets.push(...(found.length > 0 ? found : await expectTarget(word, map, context)));
    namesakes.push(...passedOver(word, found, map));
  }
  const uses = await withMentions(map, await usesOf(map, targets));
  return {
    ...uses,
    mentions: uses.mentions.concat(...undeclared.values()),
    ...(namesakes.length > 0 && { namesakes: namesakes.map(siteOf) }),
    ...(undeclared.size > 0 && { undeclared: [...undeclared.keys()] }),
  };
}
