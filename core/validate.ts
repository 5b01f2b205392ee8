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

/**
 * Returns the checked value, or a promise of it if the schema is async.
 * @param name What holds the keys, for messages: a plugin's name, or "" at the top of the config.
 */
export function validate<Output>(
  schema: Schema<unknown, Output> | undefined,
  given: unknown,
  name: string,
): Output | Promise<Output> {
  const subject = name ? `the options of ${name}` : "the config";
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new UserError(
      `${subject} must be an object, not ${JSON.stringify(given) ?? `a ${typeof given}`}.`,
      "Write it as { key: value }.",
    );
  }
  const allowed = schema ? allowedKeys(schema) : [];
  const unknown = allowed && Object.keys(given).find((key) => !allowed.includes(key));
  if (allowed && unknown !== undefined) {
    const remedy = allowed.length > 0 ? `Use one of: ${allowed.join(", ")}.` : "It takes none: remove the key.";
    throw new UserError(`unknown key "${unknown}" in ${subject}.`, remedy);
  }
  if (!schema) return given as Output;

  const result = schema["~standard"].validate(given);
  return result instanceof Promise ? result.then((settled) => unwrap(settled, name)) : unwrap(result, name);
}

/** For a table that a plugin defines, and a schema that is not async. */
export function checkShape(schema: Schema, given: unknown, subject: string): void {
  unwrap(schema["~standard"].validate(given) as Result<unknown>, "", `${subject}, `);
}

function unwrap<Output>(result: Result<Output>, name: string, lead = ""): Output {
  if (!result.issues) return result.value;
  const problems = Array.from(result.issues, ({ path = [], message }) => {
    const keys = Array.from(path, (part) => String(typeof part === "object" ? part.key : part));
    return `${[name, ...keys].filter(Boolean).join(".")}: ${message}`;
  });
  throw new UserError(`${lead}${problems.join("; ")}.`, "Correct that value, or remove it to get the default.");
}

/**
 * A plain object schema of valibot or zod drops a mistyped key in silence, and the standard has no way to list keys.
 * So this reads theirs. Any other schema, and one that takes further keys, is left to judge for itself.
 */
function allowedKeys(schema: object): string[] | undefined {
  const { type, entries, shape } = schema as { type?: string; entries?: object; shape?: object };
  if (entries) return type === "object" || type === "strict_object" ? Object.keys(entries) : undefined;
  return shape && !takesFurtherKeys(schema) ? Object.keys(shape) : undefined;
}

interface ZodObject {
  /** Version 4. */
  def?: { catchall?: unknown };
  /** Version 3. */
  _def?: { unknownKeys?: string; catchall?: { _def: { typeName: string } } };
}

function takesFurtherKeys({ def, _def }: ZodObject): boolean {
  if (def) return def.catchall !== undefined;
  return _def?.unknownKeys === "passthrough" || _def?.catchall?._def.typeName !== "ZodNever";
}
