// The one limit on the resolver's work. Names can be defined by each other, and generic types can grow without end as
// they are followed, so every step that may lead to another is taken through `spend`.

const MAX_DEPTH = 300;
/** The most steps for one question, such as what one use means. */
const MAX_STEPS = 40_000;
/** Steps that are saved up for hard questions, and that each question adds. So all the work grows with the uses alone. */
const RESERVE = 400_000;
const STEPS_PER_QUESTION = 200;

export class Budget {
  /** How often a step was refused. An answer is whole only if this did not grow while it was worked out. */
  refusals = 0;
  #depth = 0;
  #reserve = RESERVE;
  /** The running question may spend the reserve down to this. */
  #floor = 0;

  /** Counts work that a step did on a list, such as a name's thousand declarations. Later questions pay off any debt. */
  charge(steps: number): void {
    this.#reserve -= steps;
  }

  /** The result of `step`, or `unknown` once the budget is spent. */
  async spend<Result>(unknown: Result, step: () => Promise<Result>): Promise<Result> {
    if (this.#depth === 0) {
      this.#reserve = Math.min(RESERVE, this.#reserve + STEPS_PER_QUESTION);
      this.#floor = Math.max(0, this.#reserve - MAX_STEPS);
    }
    if (this.#depth >= MAX_DEPTH || this.#reserve <= this.#floor) {
      this.refusals++;
      return unknown;
    }
    this.#reserve--;
    this.#depth++;
    try {
      return await step();
    } finally {
      this.#depth--;
    }
  }
}
