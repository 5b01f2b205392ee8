import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, joinRoutes, type NameFacts } from "orchestration-kit/kits";

const syntax = async () => (await import("./syntax.ts")).syntax;

export const php = definePlugin({
  name: "php",
  threads: true,
  provides: () => [
    defineLanguage<NameFacts>({
      name: "php",
      files: ["**/*.php"],
      interpreters: ["php"],
      // Classes are loaded when they are used, so they name each other freely.
      cycles: false,
      extract: async (file) => (await syntax()).extract(file),
      mergeData: joinLists,
      usage: async () => (await syntax()).usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        tests: /Test\.php$/,
        runsAsTest: (path) => path.endsWith("Test.php"),
        configs: /(?:^|\/)config\/[^/]*\.php$/,
        manifests: ["composer.json"],
        constructors: ["__construct"],
      },
    }),
  ],
  apply: (hooks) => hooks.link.tap("php", (event) => joinRoutes(event, "php")),
});
