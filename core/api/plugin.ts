import { UserError } from "../errors.ts";
import { type Schema, validate } from "../validate.ts";
import type { Hooks } from "./hooks.ts";

export interface Plugin {
  name: string;
  /** Awaited before `apply`, which has to tap at once and so cannot wait for anything itself. */
  prepare?(): Promise<void>;
  apply(hooks: Hooks): void;
  /**
   * Says that its languages and `extract` taps may run on other threads, each of which loads the config afresh. A large
   * run is shared between threads only if every plugin that takes part in extraction says so.
   */
  threads?: boolean;
  /** Set by `definePlugin`, so that options from a preset and from the config can be merged. */
  madeBy?: { factory: PluginFactory<never>; options: object };
}

export type PluginFactory<Input = object> = (options?: Input) => Plugin;

export interface PluginDefinition<Input, Options> {
  name: string;
  /** Any Standard Schema for an object: valibot, zod, ArkType. Without one, the plugin takes no options. */
  options?: Schema<Input, Options>;
  /** See `Plugin.threads`. It speaks for the parts that the plugin provides, too. */
  threads?: boolean;
  /** Languages, outputs and commands that come with the plugin. */
  provides?(options: Options): Plugin[];
  apply?(hooks: Hooks, options: Options): void;
}

/** Makes a factory whose options are validated, and can also be given as plain data under `options` in the config. */
export function definePlugin<Input extends object = Record<string, never>, Options = Input>(
  definition: PluginDefinition<Input, Options>,
): PluginFactory<Input> {
  const { name, threads } = definition;
  const withParts = (options: Options) => ({ options, parts: definition.provides?.(options) ?? [] });

  /** For a plugin that another applies by hand, without `prepare`. */
  function validateNow(given: Input): Options {
    const options = validate(definition.options, given, name);
    if (!(options instanceof Promise)) return options;
    options.catch(() => {});
    throw new UserError(`the schema of ${name} is async.`, "Await its `prepare()` before you call its `apply`.");
  }

  const factory: PluginFactory<Input> = (given = {} as Input) => {
    let prepared: { options: Options; parts: Plugin[] } | undefined;
    return {
      name,
      threads,
      madeBy: { factory, options: given },
      async prepare() {
        prepared = withParts(await validate(definition.options, given, name));
        for (const part of prepared.parts) await part.prepare?.();
      },
      apply(hooks) {
        const { options, parts } = prepared ?? withParts(validateNow(given));
        for (const part of parts) part.apply(hooks);
        definition.apply?.(hooks, options);
      },
    };
  };
  return factory;
}
