// What a question brings from text that no symbol holds: the lines with a name that it writes, or with its words.

import type { CodeMap } from "orchestration-kit";
import { symbolNamesIn } from "../prompt/names.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { type Passage, passagesFor } from "../ranking/passages.ts";
import { formatMention } from "../references/format.ts";
import { mentionsOfUnknown } from "../references/targets.ts";
import { clipped, quoted } from "../text/lines.ts";
import { estimateCodeTokens } from "../text/tokens.ts";
import type { Asking, Finding } from "./answer.ts";
import { cutTo } from "./findings.ts";

const MAX_PASSAGES = 8;
const MAX_LINE = 200;
const LINES_AROUND = 2;
/** A hook has no time to read more text files than this. */
const MAX_UNASKED_TEXTS = 2000;

export const canSearchTexts = (map: CodeMap, { isUnasked }: Pick<Asking, "isUnasked">): boolean =>
  !isUnasked || map.texts.paths.length <= MAX_UNASKED_TEXTS;

/** For a prompt that names no symbol. A hook gets it only for a question about uses, which must be answered whole. */
export function textFindings(map: CodeMap, prompt: Prompt, asking: Asking, tokens: number): Finding[] {
  const { text, asks } = prompt;
  if (!asks.isShort || (asking.isUnasked && !asks.uses) || !canSearchTexts(map, asking)) return [];
  for (const { name } of symbolNamesIn(text, { isAlone: !/\s/.test(text) })) {
    const mentions = mentionsOfUnknown(name, map);
    const isWanted = asks.uses || mentions.some(({ path }) => !map.file(path));
    if (mentions.length === 0 || !isWanted) continue;
    const title = `Lines that hold ${quoted(name)} (${mentions.length}):`;
    const lines = cutTo(mentions.map(formatMention), tokens, `… cut: \`orch refs ${quoted(name)}\` lists them.`);
    return [{ kind: "refs", text: [title, ...lines].join("\n") }];
  }
  let left = tokens;
  return (asking.isUnasked ? [] : passagesFor(map, prompt, MAX_PASSAGES)).flatMap((passage): Finding[] => {
    const shown = formatPassage(map, passage);
    left -= estimateCodeTokens(shown);
    return left >= 0 ? [{ kind: "text", text: shown }] : [];
  });
}

function formatPassage(map: CodeMap, { path, line, endLine }: Passage): string {
  const { lines, masked } = map.show(path);
  const first = Math.max(1, line - LINES_AROUND);
  const shown = lines
    .slice(first - 1, endLine + LINES_AROUND)
    .join("\n")
    .trimEnd()
    .split("\n");
  const hasMask = shown.some((_, at) => masked.has(first + at));
  const title = `${quoted(path)}:${first}-${first + shown.length - 1}${hasMask ? " (… masks a secret)" : ""}`;
  return [title, ...shown.map((text, at) => `${first + at} ${clipped(text, MAX_LINE)}`)].join("\n");
}
