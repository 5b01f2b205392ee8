import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, joinRoutes } from "orchestration-kit/kits";
import type { Facts } from "./syntax.ts";

const syntax = async () => (await import("./syntax.ts")).syntax;

export const java = definePlugin({
  name: "java",
  threads: true,
  provides: () => [
    defineLanguage<Facts>({
      name: "java",
      files: ["**/*.java"],
      // Classes use each other freely.
      cycles: false,
      extract: async (file) => (await syntax()).extract(file),
      mergeData: joinLists,
      usage: async () => (await syntax()).usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        tests: /(?:^|\/)src\/\w*[tT]est\w*\/|(?:Tests?|TestCase|[a-z]IT)\.java$/,
        runsAsTest: (_, text) =>
          !/^(?:public )?abstract class\b/m.test(text()) &&
          /@(?:\w*Test|TestFactory|RunWith)\b|\bextends \w*Test(?:Case)?\b/.test(text()),
        programs: /(?:^|\/)(?:Main|\w*Application)\.java$/,
        manifests: ["pom.xml", "build.gradle", "build.gradle.kts"],
      },
    }),
  ],
  apply: (hooks) => hooks.link.tap("java", (event) => joinRoutes(event, "java")),
});
