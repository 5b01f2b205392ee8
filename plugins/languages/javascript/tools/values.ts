// What can be known of a value in a config.
import { join } from "../resolve/paths.ts";

/** `undefined` is a value that only running the config would give. */
export type Value =
  string | boolean | undefined | { pattern: string } | Value[] | Map<string, Value> | ((...values: Value[]) => Value);

/** Stands for the repo's root, so that a path from `__dirname` can be told from `/src`, which is Vite's own root. */
export const ROOT = "/\0";
/** In an object, stands for keys that could not be worked out. */
export const UNREAD_KEY = "\0";

/** The path in the repo that a config in this folder means. */
export const located = (text: string, folder: string): string =>
  text.startsWith(ROOT) ? join(text.slice(ROOT.length)) : join(folder, text);

/** A config's regular expression. One that does not compile matches nothing. */
export function compiled(pattern: string): RegExp {
  try {
    return new RegExp(pattern);
  } catch {
    return /(?!)/;
  }
}
