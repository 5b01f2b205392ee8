import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinRoutes } from "orchestration-kit/kits";
import * as v from "valibot";
import { conventions } from "./conventions.ts";
import { addFileRoutes } from "./routes/files.ts";

let extractor: typeof import("./extract.ts") | undefined;

const names = v.optional(v.array(v.string()));
const aliases = v.record(v.string(), v.string());
const folders = { key: v.string(), folders: v.array(v.string()) };
const tool = v.strictObject({
  configs: names,
  manifestKey: v.optional(v.string()),
  packages: names,
  aliasKeys: names,
  patternKeys: names,
  rootKeys: names,
  isForTests: v.optional(v.boolean()),
  aliases: v.optional(aliases),
  virtual: names,
  places: v.optional(v.record(v.string(), v.strictObject({ key: v.string(), defaults: v.array(v.string()) }))),
  platforms: names,
  components: v.optional(v.strictObject({ ...folders, pathPrefix: v.optional(v.boolean()) })),
  autoImports: v.optional(v.strictObject(folders)),
  layers: v.optional(v.strictObject({ key: v.string(), folder: v.string() })),
});

/** They come with this plugin, so that every config which maps JavaScript maps them, and loads no more code for it. */
const components = (["vue", "svelte", "astro"] as const).map((name) =>
  defineLanguage({
    name,
    files: [`**/*.${name}`],
    extract: async (file) => (await import("./components/read.ts")).extract(file, name),
    usage: () => ({ read: async (file) => (await import("./components/read.ts")).readUsage(file, name) }),
    conventions,
  }),
);

/** JavaScript and TypeScript, as ES modules or CommonJS, and the components of Vue, Svelte and Astro. */
export const javascript = definePlugin({
  name: "javascript",
  threads: true,
  options: v.strictObject({ aliases: v.optional(aliases, {}), tools: v.optional(v.array(tool), []) }),
  provides: (options) => [
    defineLanguage({
      name: "javascript",
      files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"],
      interpreters: ["node", "nodejs", "deno", "bun", "tsx", "ts-node", "zx"],
      async extract(file) {
        extractor ??= await import("./extract.ts");
        return extractor.extract(file);
      },
      usage: async () => (await import("./usage/read.ts")).reader,
      conventions,
      incremental: "paths",
      link: async (context) => (await import("./resolve/link.ts")).link(context, options),
    }),
    ...components,
  ],
  apply(hooks) {
    hooks.link.tap("javascript", (event) => {
      joinRoutes(event, "javascript");
      addFileRoutes(event);
    });
  },
});
