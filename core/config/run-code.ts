// Runs the user's TypeScript or JavaScript: a config, the plugins that it imports, and their tests.
import { isBuiltin } from "node:module";
import path from "node:path";
import { attempt } from "../files.ts";
import type { Location } from "../location.ts";
import { type Closure, closureOf } from "./closure.ts";

export interface UserCode {
  closure: Closure;
  /** Returns the module's exports. */
  run(): unknown;
}

/** Runs nothing yet. `modules` are what the code gets when it imports this package. */
export async function prepareCode(
  file: string,
  text: string,
  location: Location,
  modules: Record<string, unknown>,
): Promise<UserCode> {
  const { createJiti } = await import("jiti");
  const transpiled = location.shared.child("transpiled");
  const jiti = createJiti(path.join(location.root, "config.js"), {
    virtualModules: modules,
    fsCache: transpiled.create() && transpiled.path,
    moduleCache: false,
  });
  const resolve = (specifier: string, parentURL: string) =>
    Object.hasOwn(modules, specifier) || isBuiltin(specifier)
      ? undefined
      : attempt(() => jiti.esmResolve(specifier, { parentURL, try: true }));
  return {
    closure: closureOf(file, resolve),
    run: () => jiti.evalModule(text, { filename: file, async: true, forceTranspile: true }),
  };
}
