import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, joinRoutes } from "orchestration-kit/kits";
import type { Facts } from "./syntax.ts";

const syntax = async () => (await import("./syntax.ts")).syntax;

export const rust = definePlugin({
  name: "rust",
  threads: true,
  provides: () => [
    defineLanguage<Facts>({
      name: "rust",
      files: ["**/*.rs"],
      // The modules of a crate use each other freely.
      cycles: false,
      extract: async (file) => (await syntax()).extract(file),
      mergeData: joinLists,
      usage: async () => (await syntax()).usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        tests: /(?:^|\/)(?:benches\/|tests?\.rs$)/,
        runsAsTest: (_, text) => /#\[(?:\w+::)*\w*test\b/.test(text()),
        holdsTests: ({ detail }) => detail === "test",
        programs: /(?:^|\/)(?:main|src\/bin\/[^/]+)\.rs$/,
        manifests: ["Cargo.toml"],
        frontFiles: /^src\/lib\.rs$/,
      },
    }),
  ],
  apply: (hooks) => hooks.link.tap("rust", (event) => joinRoutes(event, "rust")),
});
