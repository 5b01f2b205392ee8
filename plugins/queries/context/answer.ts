// The JSON of `orch context`.

export interface Pointer {
  path: string;
  line: number;
  /** The symbol that it stands in, or leads to. */
  name: string;
}

/** One unbroken run of lines. A long function that was cut gives several, one after another. */
export interface Excerpt {
  path: string;
  line: number;
  endLine: number;
  name: string;
  parent?: string;
  /** The whole symbol's lines. */
  range: [line: number, endLine: number];
  /** `named` by the question, a `step` of a chain of calls, a strong `match` for its words, or a `guess`. */
  why: "named" | "step" | "match" | "guess";
  /** Some of the symbol's code is in none of its excerpts. */
  isPartial: boolean;
  text: string;
  /** The lines in which `…` stands for a secret, so that they differ from the file's. */
  masked?: number[];
  /** These are on a symbol's last excerpt. */
  callers?: Pointer[];
  /** How many more uses there are. Absent where they were not all looked for. */
  otherCallers?: number;
  callees?: Pointer[];
}

/** Text that answers part of the question, such as a symbol's uses. */
export interface Finding {
  kind: "overview" | "refs" | "trace" | "impact" | "outline";
  text: string;
}

export interface Answer {
  /** Best first. */
  excerpts: Excerpt[];
  findings: Finding[];
  /** Symbols that also match, and did not fit. */
  others: (Pointer & { endLine: number })[];
  /** Symbols that were left out since the caller has them. */
  held: Pointer[];
}
