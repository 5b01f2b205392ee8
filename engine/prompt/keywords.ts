import { GO_AHEAD, STOP_WORDS } from "./vocabulary.ts";

/** Only this much of a prompt is read. What follows is nearly always a pasted log. */
export const MAX_PROMPT = 20_000;
const MIN_KEYWORD = 3;
const MAX_KEYWORD = 80;
const MAX_KEYWORDS = 100;

/** Lowercase words, in any script. An identifier stays whole. */
export function wordsOf(text: string): string[] {
  return (
    text
      .slice(0, MAX_PROMPT)
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{N}_][\p{L}\p{N}\p{M}_]*/gu) ?? []
  );
}

/** The words that say where in the code a task is. None where the prompt only tells the agent to go on. */
export function keywordsOf(prompt: string, dropped: Iterable<string> = STOP_WORDS): string[] {
  const skip = new Set([...dropped].map((word) => word.toLowerCase()));
  const isKeyword = (word: string) => [...word].length >= MIN_KEYWORD && word.length <= MAX_KEYWORD && !skip.has(word);
  const keywords = [...new Set(wordsOf(prompt))].filter(isKeyword).slice(0, MAX_KEYWORDS);
  return keywords.every((word) => GO_AHEAD.includes(word)) ? [] : keywords;
}
