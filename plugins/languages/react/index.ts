import { defineLanguage, definePlugin } from "orchestration-kit";
import type { JavaScriptAst } from "orchestration-kit/kits";

let refiner: typeof import("./refine.ts") | undefined;

/** Tells components and hooks from other functions, and lists the hooks that each uses. */
export const react = definePlugin({
  name: "react",
  threads: true,
  provides: () => [
    defineLanguage<undefined, JavaScriptAst>({
      name: "react",
      extends: "javascript",
      async refine({ path, ast, result }) {
        refiner ??= await import("./refine.ts");
        refiner.refine(path, ast, result.imports ?? []);
      },
    }),
  ],
});
