import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinRoutes } from "orchestration-kit/kits";
import * as v from "valibot";
import { conventions } from "./conventions.ts";
import { declaredEncoding } from "./encoding.ts";
import type { PythonData } from "./extract.ts";

const names = v.optional(v.array(v.pipe(v.string(), v.regex(/^[\w*]+$/, "Expected a name, in which * may stand"))));
const namedModules = v.strictObject({
  when: v.optional(v.string()),
  calls: names,
  settings: names,
  mixedSettings: names,
});

let extractor: Promise<typeof import("./extract.ts")> | undefined;

export const python = definePlugin({
  name: "python",
  threads: true,
  options: v.strictObject({ namedModules: v.optional(v.array(namedModules), []) }),
  provides: (options) => [
    defineLanguage<PythonData | undefined>({
      name: "python",
      files: ["**/*.py", "**/*.pyi"],
      interpreters: ["python", "pypy", "uv", "pipx"],
      encoding: declaredEncoding,
      async extract(file) {
        extractor ??= import("./extract.ts");
        return (await extractor).extract(file, options.namedModules);
      },
      mergeData: (earlier, later) => ({
        isScript: earlier?.isScript ?? later?.isScript,
        addsToPath: [...(earlier?.addsToPath ?? []), ...(later?.addsToPath ?? [])],
      }),
      usage: async () => (await import("./usage/read.ts")).reader,
      conventions,
      incremental: "paths",
      link: async (context) => (await import("./link.ts")).link(context),
    }),
    defineLanguage({
      name: "notebook",
      files: ["**/*.ipynb"],
      hasLongLines: true,
      extract: async (file) => (await import("./notebook.ts")).extract(file),
      usage: async () => (await import("./notebook.ts")).reader,
      conventions: { ...conventions, buildFolders: [".ipynb_checkpoints"] },
    }),
  ],
  apply: (hooks) => hooks.link.tap("python", (event) => joinRoutes(event, "python", modulePath)),
});

/** `..a.b` as `./../a/b`. */
function modulePath(module: string): string {
  const level = module.search(/[^.]|$/);
  return (level > 0 ? `./${"../".repeat(level - 1)}` : "") + module.slice(level).replaceAll(".", "/");
}
