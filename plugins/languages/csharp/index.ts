import { defineLanguage, definePlugin } from "orchestration-kit";
import { conventions } from "./conventions.ts";
import type { Facts, Summary } from "./facts.ts";

const NAME = "csharp";

export const csharp = definePlugin({
  name: NAME,
  threads: true,
  provides: () => [
    defineLanguage<Facts, Summary>({
      name: NAME,
      files: ["**/*.cs"],
      cycles: false,
      extract: async ({ text }) => (await import("./extract/extract.ts")).extract(text),
      conventions,
      link: async (context) => (await import("./link/link.ts")).link(context),
    }),
  ],
  apply: (hooks) =>
    hooks.extract.tap(NAME, ({ result, keep }) => {
      const summary = result.language === NAME ? (result.ast as Summary | undefined) : undefined;
      if (!summary) return;
      keep("csharp:declares", summary.declares);
      keep("csharp:mentions", summary.mentions);
    }),
});
