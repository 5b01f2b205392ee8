import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinRoutes } from "orchestration-kit/kits";
import { conventions } from "./conventions.ts";
import { declaredEncoding } from "./encoding.ts";
import type { PythonData } from "./extract.ts";

let extractor: Promise<typeof import("./extract.ts")> | undefined;

export const python = definePlugin({
  name: "python",
  threads: true,
  provides: () => [
    defineLanguage<PythonData | undefined>({
      name: "python",
      files: ["**/*.py", "**/*.pyi"],
      encoding: declaredEncoding,
      async extract(file) {
        extractor ??= import("./extract.ts");
        return (await extractor).extract(file);
      },
      // The only data is that the file is a script, which one part is enough to show.
      mergeData: (earlier) => earlier,
      usage: async () => (await import("./usage/read.ts")).reader,
      conventions,
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
    }),
  ],
  apply: (hooks) => hooks.link.tap("python", (event) => joinRoutes(event, "python", modulePath)),
});

/** `..a.b` as `./../a/b`. */
function modulePath(module: string): string {
  const level = module.search(/[^.]|$/);
  return (level > 0 ? `./${"../".repeat(level - 1)}` : "") + module.slice(level).replaceAll(".", "/");
}
