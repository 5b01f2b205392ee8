// Every signal that ranking goes by, with its weight. The other files only measure signals, and `scoreOf` alone adds them
// up. `test/bench/fit` fits the weights as a softmax, so one point of score makes a match about e times as likely
// to be the one wanted. To add a signal, name it here, measure it, and give it a case in `test/engine/signals.test.ts`.

export const WEIGHTS = {
  /** What the prompt's words say for a file. Each is measured in units of a word's rarity. */
  evidence: {
    /** A word stands in the file's folder, in its name, in its symbols' names or in its body. */
    folder: 0.6,
    fileName: 0.2,
    names: 0.1,
    body: 0.5,
    /** A whole name is the file's own, or is one that the file declares or uses. */
    isFileName: 0.25,
    declared: 0.2,
    used: 0.3,
    /** How well the words spell the best of its symbols' names. */
    bestName: 0.17,
    /** Words stand next to each other, or in one short passage. */
    pairs: 0.75,
    passage: 0.3,
  },
  file: {
    evidence: 1,
    /** Per e-fold of its length: more of the work is in the larger files. */
    size: 0.5,
    /** A large file holds many of a long report's words by chance. */
    chance: -3,
    /** It holds the innermost frame of a stack trace. */
    frame: 1,
  },
  symbol: {
    /** These four are its file's: the evidence, its path in the prompt, the log of its share, and chance. */
    evidence: 0.65,
    cited: 1.5,
    share: 1,
    chance: -3,
    /** Its words, as a share of the most that a symbol of its file has. */
    words: 2,
    /** Words stand in one short passage of it. */
    passage: 0.17,
    /** How well the words spell its name, and its class's. */
    name: 0.3,
    /** The prompt writes it, or its class, as code. */
    named: 1,
    /** It is the innermost frame of a stack trace. */
    frame: 3,
    /** It alone holds a quoted message. */
    quote: 1,
    /** Per e-fold of its lines: more of the decisions are in the longer functions. */
    length: 0.85,
    /** What it is, where that is no function. */
    isValue: -0.3,
    isConstructor: -0.7,
    isType: -1.1,
    isStatements: -1.1,
    /** Per better symbol of the same name: the reader has seen what they look like. */
    siblings: -0.5,
  },
  /** The code round a hit of an agent's own search. Counts and weights are measured by their logarithm. */
  hit: {
    /** Its file's: the task's words, whether it has a hit, how many, and the pattern's alternatives in it. */
    evidence: 1.2,
    fileHasHit: 1,
    fileHits: 0.2,
    fileBranches: 0.5,
    /** Other files with hits import it. */
    importers: 0.2,
    /** Its own hits, and the alternatives among them, each by its rarity. */
    hasHit: 0.7,
    hits: 0.6,
    branches: 2,
    /** A hit is its declaration, is its whole name there, or assigns to what was searched for. */
    declares: 0.3,
    named: 0.8,
    writes: 0.2,
    /** The task's words: in all of it, and in its name. */
    words: 0.9,
    name: 0.6,
    /** It is a type or a value. */
    isData: -0.5,
  },
  /** The final order of the best files: by their own score, and by the odds that one of their symbols is wanted. */
  order: { file: 0.5, symbols: 1 },
};

/** The share that counts of some evidence. These scale a signal, and so are not fitted with the weights. */
export const SHARES = {
  /** `parser`, for `parsing`. */
  relatedWord: 0.6,
  /** The evidence in a test or a generated file, unless the prompt asks for such. */
  aside: 0.5,
  /** The evidence in any other file, where the prompt asks for tests. */
  besideTests: 0.7,
};

export type Level = keyof typeof WEIGHTS;

/** How strong each signal is in one file or symbol. One that is left out is 0. */
export type Signals<At extends Level> = Partial<(typeof WEIGHTS)[At]>;

export function scoreOf<At extends Level>(level: At, signals: Signals<At>): number {
  const weights: Record<string, number> = WEIGHTS[level];
  let score = 0;
  for (const name in signals) score += (weights[name] as number) * (signals[name] as number);
  return score;
}
