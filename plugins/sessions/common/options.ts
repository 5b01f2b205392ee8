import type { Schema } from "orchestration-kit";

/**
 * A schema that is built only if there are options to check. Building one takes a millisecond, which a plugin that runs
 * after every tool call would otherwise spend each time.
 * @param defaults What the schema gives for no options. It has every key, so that an unknown one can be named.
 */
export function unlessEmpty<Input, Output extends object>(
  defaults: NoInfer<Output> & Record<keyof NoInfer<Output>, unknown>,
  build: () => Schema<Input, Output>,
): Schema<Input, Output> {
  const validate = (given: unknown) =>
    Object.keys(given as object).length === 0 ? { value: defaults } : build()["~standard"].validate(given);
  return Object.assign({ "~standard": { validate } }, { entries: defaults });
}
