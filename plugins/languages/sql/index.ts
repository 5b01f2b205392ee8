import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, type NameFacts } from "orchestration-kit/kits";

export const sql = definePlugin({
  name: "sql",
  threads: true,
  provides: () => [
    defineLanguage<NameFacts>({
      name: "sql",
      files: ["**/*.sql"],
      // Tables refer to each other freely.
      cycles: false,
      extract: async ({ text }) => (await import("./extract.ts")).extract(text),
      mergeData: joinLists,
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
    }),
  ],
});
