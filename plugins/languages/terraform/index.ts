import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, type NameFacts } from "orchestration-kit/kits";

export const terraform = definePlugin({
  name: "terraform",
  threads: true,
  provides: () => [
    defineLanguage<NameFacts>({
      name: "terraform",
      files: ["**/*.tf"],
      // The files of a module are one namespace.
      cycles: false,
      extract: async (file) => (await import("./extract.ts")).extract(file),
      mergeData: joinLists,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: { buildFolders: [".terraform"] },
    }),
  ],
});
