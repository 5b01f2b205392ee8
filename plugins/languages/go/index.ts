import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, joinRoutes } from "orchestration-kit/kits";
import type { Facts } from "./syntax.ts";

/** A function of the testing package, a method of a Testify suite, or a Ginkgo spec. */
const DECLARES_A_TEST = /^(?:func (?:Test|Fuzz|Example|Benchmark)|func \(.*?\) Test|var _ = (?:\w+\.)?Describe)/m;

const syntax = async () => (await import("./syntax.ts")).syntax;

export const go = definePlugin({
  name: "go",
  threads: true,
  provides: () => [
    defineLanguage<Facts>({
      name: "go",
      files: ["**/*.go"],
      // The files of a package use each other freely, and the compiler forbids a cycle of packages.
      cycles: false,
      extract: async (file) => (await syntax()).extract(file),
      mergeData: joinLists,
      usage: async () => (await syntax()).usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        runsAsTest: (path, text) => path.endsWith("_test.go") && DECLARES_A_TEST.test(text()),
        tests: /(?:^|\/)testdata\//,
        programs: /(?:^|\/)main\.go$/,
        manifests: ["go.mod"],
      },
    }),
  ],
  apply: (hooks) => hooks.link.tap("go", (event) => joinRoutes(event, "go")),
});
