import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, joinRoutes, type NameFacts } from "orchestration-kit/kits";

export const kotlin = definePlugin({
  name: "kotlin",
  threads: true,
  provides: () => [
    defineLanguage<NameFacts>({
      name: "kotlin",
      files: ["**/*.kt"],
      // Classes use each other freely.
      cycles: false,
      extract: async (file) => (await import("./syntax.ts")).extract(file),
      mergeData: joinLists,
      usage: async () => (await import("./syntax.ts")).syntax.usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        tests: /(?:^|\/)src\/\w*[tT]est\w*\/|Tests?\.kt$/,
        runsAsTest: (_, text) => /@\w*Test\b|: \w+Spec\(/.test(text()),
        programs: /(?:^|\/)(?:Main|\w*Application)\.kt$/,
        manifests: ["pom.xml", "build.gradle", "build.gradle.kts"],
      },
    }),
  ],
  apply: (hooks) => hooks.link.tap("kotlin", (event) => joinRoutes(event, "kotlin")),
});
