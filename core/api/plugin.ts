import { type Schema, validate } from "../validate.ts";
import type { Hooks } from "./hooks.ts";

export interface Plugin {
  name: string;
  apply(hooks: Hooks): void;
  /** Set by `definePlugin`, so that options from a preset and from the config can be merged. */
  madeBy?: { factory: PluginFactory<never>; options: object };
}

export type PluginFactory<Input = object> = (options?: Input) => Plugin;

export interface PluginDefinition<Input, Options> {
  name: string;
  /** Any Standard Schema for an object: valibot, zod, ArkType. Without one, the plugin takes no options. */
  options?: Schema<Input, Options>;
  /** Languages, outputs and commands that come with the plugin. */
  provides?(options: Options): Plugin[];
  apply?(hooks: Hooks, options: Options): void;
}

/** Makes a factory whose options are validated, and can also be given as plain data under `options` in the config. */
export function definePlugin<Input extends object = Record<string, never>, Options = Input>(
  definition: PluginDefinition<Input, Options>,
): PluginFactory<Input> {
  const factory: PluginFactory<Input> = (given = {} as Input) => ({
    name: definition.name,
    madeBy: { factory, options: given },
    apply(hooks) {
      const options = validate(definition.options, given, definition.name);
      for (const part of definition.provides?.(options) ?? []) part.apply(hooks);
      definition.apply?.(hooks, options);
    },
  });
  return factory;
}
