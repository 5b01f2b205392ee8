// The issue or doc in the repo whose title says what a request says.
import { posix } from "node:path";
import type { CodeMap } from "orchestration-kit";
import { textKindOf } from "../map/unread.ts";
import { stemsOf } from "../prompt/inflection.ts";
import { type Prompt, readPrompt } from "../prompt/prompt.ts";

/** Any two words meet in some title. */
const LEAST_SHARED = 3;
const LEAST_SHARE = 0.5;
/** Docs whose name is no title, such as `0042.md`, are opened for their heading. */
const MAX_OPENED = 300;

const stemsIn = (prompt: Prompt) => new Set(prompt.keywords().map((word) => stemsOf(word)[0] ?? word));

export function documentFor(map: CodeMap, prompt: Prompt): string | undefined {
  const asked = stemsIn(prompt);
  const wordsOf = (title: string) => [...stemsIn(readPrompt(title.replace(/[^\p{L}]+/gu, " ")))];
  const paths = map.texts.paths.filter((path) => textKindOf(path) === "doc");
  const titles = new Map(paths.map((path) => [path, wordsOf(posix.parse(path).name)]));
  const untitled = paths.filter((path) => /\d/.test(path) && (titles.get(path)?.length ?? 0) < LEAST_SHARED);
  for (const { path, text } of map.texts.read(untitled.slice(-MAX_OPENED)))
    titles.set(path, wordsOf(/^(?:#|title:) (.{1,200})/m.exec(text)?.[1] ?? ""));
  const [best] = [...titles]
    .map(([path, words]) => ({ path, words, shared: words.filter((word) => asked.has(word)).length }))
    .filter(({ words, shared }) => shared >= Math.max(LEAST_SHARED, LEAST_SHARE * words.length))
    .sort((a, b) => b.shared - a.shared || a.words.length - b.words.length);
  return best?.path;
}
