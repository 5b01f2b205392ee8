/** Only this much of a prompt is read. What follows is nearly always a pasted log. */
export const MAX_PROMPT = 20_000;
const MIN_KEYWORD = 3;
const MAX_KEYWORD = 80;
const MAX_KEYWORDS = 100;

/** Function words, the words of a go-ahead, and words that any coding task holds. */
export const STOP_WORDS = `
a about above actually after again against ahead all almost already alright also although always am an and another any
anything are aren around as at awesome back be because been before being below best better between both but by can
cannot carry code continue cool correct could couldn did didn do does doesn doing don done down during each either else
enough even ever every everything exactly few file files fine finish first for from further get gets getting give go
goes going good got great had hadn has hasn have haven having he hello help her here hey hi him his hm hmm how however i if in
inside instead into is isn it its itself just keep know last let lets lgtm like look looks makes many may maybe me might more
most much must my need needs never next nice no nope nor not nothing now of off oh ok okay on once one only onto or other
our out over own perfect please proceed quite rather really rest resume retry right same see seem seems shall she should
shouldn since so some something sorry sound sounds still stop such sure take tell than thank thanks that the their them
then there these they thing things think this those though through to too try two ugh under undo until up upon us use used using
very via wait want wants was wasn way we well were weren what when where whether which while who whom whose why will
with within without won work works would wouldn yeah yep yes yet you your
`
  .trim()
  .split(/\s+/);

/** They may name something in the code, but a prompt with no other keyword only answers the agent. */
const GO_AHEAD =
  /^(?:agreed?|approved?|confirm(?:ed)?|option|step|second|third|former|latter|left|run|ship|sense|yup|plan|idea|suggestion|recommend(?:ed)?|commit|push)$/;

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

export function keywordsOf(prompt: string, dropped: Iterable<string>): string[] {
  const skip = new Set([...dropped].map((word) => word.toLowerCase()));
  const isKeyword = (word: string) => [...word].length >= MIN_KEYWORD && word.length <= MAX_KEYWORD && !skip.has(word);
  const keywords = [...new Set(wordsOf(prompt))].filter(isKeyword).slice(0, MAX_KEYWORDS);
  return keywords.every((word) => GO_AHEAD.test(word)) ? [] : keywords;
}
