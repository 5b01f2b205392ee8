import { UserError } from "./errors.ts";

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}
type Result<Output> = { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** The part of Standard Schema (standardschema.dev) that is used here. */
export interface Schema<Input = unknown, Output = Input> {
  readonly "~standard": {
    readonly validate: (value: unknown) => Result<Output> | Promise<Result<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

/** @param name What holds the keys, for messages: a plugin's name, or "" at the top of the config. */
export function validate<Output>(schema: Schema<unknown, Output> | undefined, given: unknown, name: string): Output {
  const subject = name ? `the options of ${name}` : "the config";
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new UserError(
      `${subject} must be an object, not ${JSON.stringify(given) ?? `a ${typeof given}`}.`,
      "Write it as { key: value }.",
    );
  }
  const allowed = schema ? keysOf(schema) : [];
  const unknown = allowed && Object.keys(given).find((key) => !allowed.includes(key));
  if (allowed && unknown !== undefined) {
    const remedy = allowed.length > 0 ? `Use one of: ${allowed.join(", ")}.` : "It takes none: remove the key.";
    throw new UserError(`unknown key "${unknown}" in ${subject}.`, remedy);
  }
  if (!schema) return given as Output;

  const result = schema["~standard"].validate(given);
  if (result instanceof Promise) throw new UserError(`the schema for ${subject} is async.`, "Make it synchronous.");
  if (!result.issues) return result.value;
  const problems = result.issues.map(({ path = [], message }) => {
    const keys = path.map((part) => String(typeof part === "object" ? part.key : part));
    return `${[name, ...keys].filter(Boolean).join(".")}: ${message}`;
  });
  throw new UserError(`${problems.join("; ")}.`, "Correct that value, or remove it to get the default.");
}

/** The standard has no way to list keys, so this knows where valibot and zod keep theirs. */
function keysOf(schema: object): string[] | undefined {
  const { entries, shape } = schema as { entries?: object; shape?: object };
  const fields = entries ?? shape;
  return fields && Object.keys(fields);
}
