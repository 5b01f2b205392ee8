// Runs a config that is written in TypeScript or JavaScript.
import { isBuiltin } from "node:module";
import path from "node:path";
import vm from "node:vm";
import { attempt } from "../files.ts";
import type { Location } from "../location.ts";
import { type Closure, closureOf, specifiersIn } from "./closure.ts";

export interface ConfigCode {
  closure: Closure;
  /** Returns the module's exports. */
  run(): unknown;
}

/** Syntax that takes a real module loader, or that sucrase would drop without a word. */
const NEEDS_LOADER = /\b(?:await|namespace|module|require|__dirname|__filename)\b|\bimport\s*[.(]|^\s*@/m;

/** Runs nothing yet. `modules` are what the code gets when it imports this package. */
export async function prepare(
  file: string,
  text: string,
  location: Location,
  modules: Record<string, unknown>,
): Promise<ConfigCode> {
  const isAtHand = (specifier: string) => Object.hasOwn(modules, specifier) || isBuiltin(specifier);
  const isSelfContained = !NEEDS_LOADER.test(text) && specifiersIn(text).every(isAtHand);
  const run = isSelfContained ? await compile(file, text, modules) : undefined;
  if (run) return { closure: closureOf(file, () => undefined), run };

  const { createJiti } = await import("jiti");
  const transpiled = location.shared.child("transpiled");
  const jiti = createJiti(path.join(location.root, "config.js"), {
    virtualModules: modules,
    fsCache: transpiled.create() && transpiled.path,
    moduleCache: false,
  });
  return {
    closure: closureOf(file, (specifier, parentURL) =>
      isAtHand(specifier) ? undefined : attempt(() => jiti.esmResolve(specifier, { parentURL, try: true })),
    ),
    run: () => jiti.evalModule(text, { filename: file, async: true, forceTranspile: true }),
  };
}

/** Most configs stand alone, and jiti takes ten times as long to load its compiler as this takes in all. */
async function compile(file: string, text: string, modules: Record<string, unknown>) {
  const { transform } = await import("sucrase");
  // If it does not parse, jiti has the better message.
  const body = attempt(() => {
    const { code } = transform(text, { transforms: ["typescript", "imports"], disableESTransforms: true });
    return vm.compileFunction(code, ["exports", "require"], { filename: file });
  });
  if (!body) return undefined;
  return () => {
    const exports = {};
    body(exports, (specifier: string) =>
      isBuiltin(specifier) ? process.getBuiltinModule(specifier) : modules[specifier],
    );
    return exports;
  };
}
