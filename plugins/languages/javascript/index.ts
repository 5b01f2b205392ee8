import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinRoutes } from "orchestration-kit/kits";
import { conventions } from "./conventions.ts";
import { addNextRoutes } from "./routes/next.ts";

let extractor: typeof import("./extract.ts") | undefined;

/** JavaScript and TypeScript, as ES modules or CommonJS. */
export const javascript = definePlugin({
  name: "javascript",
  threads: true,
  provides: () => [
    defineLanguage({
      name: "javascript",
      files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"],
      async extract(file) {
        extractor ??= await import("./extract.ts");
        return extractor.extract(file);
      },
      usage: async () => (await import("./usage/read.ts")).reader,
      conventions,
      incremental: true,
      link: async (context) => (await import("./resolve/link.ts")).link(context),
    }),
  ],
  apply(hooks) {
    hooks.link.tap("javascript", (event) => {
      joinRoutes(event, "javascript");
      addNextRoutes(event);
    });
  },
});
