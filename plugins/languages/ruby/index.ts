import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinLists, type NameFacts } from "orchestration-kit/kits";

const syntax = async () => (await import("./syntax.ts")).syntax;

export const ruby = definePlugin({
  name: "ruby",
  threads: true,
  provides: () => [
    defineLanguage<NameFacts>({
      name: "ruby",
      files: ["**/*.{rb,rake}", "**/{Rakefile,config.ru}"],
      interpreters: ["ruby"],
      // Constants are looked up when they are used, so classes name each other freely.
      cycles: false,
      extract: async (file) => (await syntax()).extract(file),
      mergeData: joinLists,
      usage: async () => (await syntax()).usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        tests: /(?:^|\/)spec\/.*\.rb$|_spec\.rb$/,
        runsAsTest: (path) => /_(?:spec|test)\.rb$|(?:^|\/)test_(?!helper)\w+\.rb$/.test(path),
        configs: /(?:^|\/)config\/(?:environments|initializers)\/.*\.rb$/,
        manifests: ["Gemfile"],
        constructors: ["initialize"],
      },
    }),
  ],
});
