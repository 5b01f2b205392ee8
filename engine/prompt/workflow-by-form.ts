// What the form of a prompt says, where its signal words mislead or are missing. "Explain how adding works" holds a
// signal for a feature, and "returns 500 after the upgrade" holds none for a bug.

const POLITENESS =
  /^(?:\W|(?:hi|hey|so|ok(?:ay)?|and|also|now|please|just|(?:can|could|would) you|i(?:'d| would) like (?:you )?to|i (?:want|need) (?:you )?to|help me)\b)*/i;
const QUESTION =
  /^(?:explain|describe|summari[sz]e|list|show(?: me)? (?:all|every|the code|where|how|what|which)|find (?:all|every|where|the (?:code|place|function|callers?))|tell me|walk me through|trace|understand|give me an overview|what|where|which|who|when (?:is|are|does|do)|how (?:is|are|does|do(?! (?:i|we)\b)|many)|is there|are there|does|do we|is|are|why (?:is|are|does|do))\b/i;
/** A question about what to do, and not about what is. */
const ADVICE =
  /^(?:how (?:should|would)|what(?:'s| is| would be) the best (?:way|approach)|what would it take|should (?:we|i))\b/i;
const ORDER = /^(?:fix|add|implement|create|build|write|make|refactor|rename|review|update|test|document|plan)\b/i;
const THEN_ACTS =
  /(?:\band|\bthen|[,.?;])\s+(?:please )?(?:fix|rename|refactor|add|implement|update|remove|delete|replace)\b/i;
const ABOUT_THE_TURN =
  /^(?:undo|revert|redo|roll ?back|never ?mind|scratch|forget)\b(?:\W*$| (?:that|this|it|those|the last|your|what you)\b)/i;
const SYMPTOM = new RegExp(
  [
    String.raw`\b(?:returns?|returning|gives?|gets?|getting|responds with|throws?) (?:an? )?(?:http )?(?:[45]\d\d|null|none|undefined|nan)\b`,
    String.raw`\b(?:hangs?|freezes?|stuck|deadlocks?|times? out|disappears?|flickers?|infinite loop|off by one|no longer)\b`,
    String.raw`\b(?:returns|shows|prints|gives|displays|renders|sends) [^.?]{1,40} instead of\b`,
    String.raw`\btoo (?:early|late|often|soon|narrow|wide)\b|\b(?:twice|duplicated)\b|\b(?:is|are|comes? (?:back|out)) (?:(?:the|my) \w+ )?(?:always |still |now )?(?:empty|blank|missing|ignored|lost|garbled)\b`,
    String.raw`\b(?:does|do|did|is|are|wo|ca)n'?t (?!know|think|want|need|care|forget|touch|change|stop|worry|do\b)\w|\b(?:does not|never|cannot|nothing happens|should be .* but)\b`,
  ].join("|"),
  "i",
);
/** A question that asks what has gone wrong is a bug report. */
const ASKS_FOR_CAUSE =
  /^(?:why|what(?:'s| is) (?:wrong|causing|broken|breaking)|what causes|where(?:'s| is) the bug)\b/i;

/** @param bySignals The workflow that the prompt's signal words chose, if any. */
export function byForm(prompt: string, bySignals: string | undefined): string | undefined {
  const text = prompt.replaceAll("’", "'").replace(POLITENESS, "");
  if (ABOUT_THE_TURN.test(text)) return undefined;
  if (ADVICE.test(text)) return bySignals === "performance" || bySignals === "bugfix" ? bySignals : "plan";
  const hasSymptom = SYMPTOM.test(text);
  // A report often ends in its question: "The total is wrong. Where is it worked out?"
  const last = /(?<=[.:;!] )[^.:;!]+\?\s*$/.exec(text)?.[0].replace(POLITENESS, "");
  const asked = last && !ORDER.test(text) && QUESTION.test(last) ? last : text;
  if (!QUESTION.test(asked) || THEN_ACTS.test(text)) return bySignals ?? (hasSymptom ? "bugfix" : undefined);
  if (!ASKS_FOR_CAUSE.test(asked)) return "explain";
  return bySignals === "performance" ? bySignals : bySignals === "bugfix" || hasSymptom ? "bugfix" : "explain";
}
