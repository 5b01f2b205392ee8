/** Something that the user can put right. It is printed without a stack, and ends in what to do. */
export class UserError extends Error {
  override readonly name = "UserError";
  readonly problem: string;
  readonly remedy: string;

  constructor(problem: string, remedy: string, options?: ErrorOptions) {
    super(`${problem}\n${remedy}`, options);
    this.problem = problem;
    this.remedy = remedy;
  }
}

/** By name, since a plugin may have been built on another copy of this package. */
export const isUserError = (error: unknown): error is UserError => error instanceof Error && error.name === "UserError";

/** One line that says what went wrong. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return message.trim().replace(/\s*\n\s*/g, " ");
}

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;
