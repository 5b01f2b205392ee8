// Estimates how deep the native parser would recurse. It has no limit of its own, and an overflow ends the process.
// The estimate follows the grammar, and can fall short. So there is also a bound, which assumes only that a closed
// bracket has given its stack back, and that every token since the open ones began may still hold some.

/** Roughly the kilobytes of stack that one level takes, and what a worker thread can spare of its four megabytes. */
const BRACKET = 8;
const NESTING = 2;
const CHAINING = 0.25;
const BUDGET = 3000;

/** No token takes the parser a kilobyte of stack, besides the brackets that `BRACKET` covers. */
const SAFE_TOKENS = 6000;

interface Frame {
  /** The bound, as it stood before this bracket. */
  tokensBefore: number;
  closer: string;
  /** The cost of everything around this bracket. */
  base: number;
  /** The cost of the operators so far in the statement or list item. */
  run: number;
  /** A comma ends a list item, but not the `<` that are open. */
  angles: number;
  /** A union is flat in a type, and a chain in an expression. */
  isType: boolean;
}

export class Depth {
  isExceeded = false;
  /** The bound was passed. Most such files are only long, such as a table of data. */
  mayOverflow = false;
  #tokens = 0;
  readonly #outer: Frame[] = [];
  #frame: Frame = { tokensBefore: 0, closer: "", base: 0, run: 0, angles: 0, isType: false };

  /** What would close each open bracket, innermost first. */
  closers(): string[] {
    return [...this.#outer, this.#frame].map(({ closer }) => closer).reverse();
  }

  get closer(): string {
    return this.#frame.closer;
  }

  get isTopLevel(): boolean {
    return this.#outer.length === 0;
  }

  open(closer: string): void {
    const { base, run, isType } = this.#frame;
    this.#outer.push(this.#frame);
    this.#frame = { tokensBefore: this.#tokens, closer, base: base + run + BRACKET, run: 0, angles: 0, isType };
    this.count(BRACKET);
    this.#add(0);
  }

  count(tokens: number): void {
    this.#tokens += tokens;
    if (this.#tokens > SAFE_TOKENS) this.mayOverflow = true;
  }

  close(): void {
    if (!this.isTopLevel) this.#tokens = this.#frame.tokensBefore;
    this.#frame = this.#outer.pop() ?? this.#frame;
  }

  /** An operator whose right side is parsed by recursion: `=`, `?`, `=>`, `if`, `new`. */
  nest(): void {
    this.#add(NESTING);
  }

  /** An operator that only makes the tree deeper: `+`, `.`, a call. */
  chain(): void {
    this.#add(CHAINING);
  }

  union(): void {
    if (!this.#frame.isType) this.chain();
  }

  angle(step: 1 | -1): void {
    this.#frame.angles = Math.max(0, this.#frame.angles + step);
    this.#add(step > 0 ? NESTING : CHAINING);
  }

  startType(): void {
    this.#frame.isType = true;
  }

  endItem(): void {
    this.#frame.run = this.#frame.angles * NESTING;
  }

  endStatement(): void {
    this.#frame.run = 0;
    this.#frame.angles = 0;
    this.#frame.isType = this.#outer.at(-1)?.isType ?? false;
  }

  #add(cost: number): void {
    this.#frame.run += cost;
    if (this.#frame.base + this.#frame.run > BUDGET) this.isExceeded = true;
  }
}
