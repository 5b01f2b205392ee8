import { defineLanguage, definePlugin } from "orchestration-kit";

const syntax = async () => (await import("./syntax.ts")).syntax;

/** C and C++ are one language here, since they share their headers. */
export const c = definePlugin({
  name: "c",
  threads: true,
  provides: () => [
    defineLanguage({
      name: "c",
      files: ["**/*.{c,h,cc,cpp,cxx,hh,hpp,hxx,inl,ipp}"],
      // Include guards make a loop of headers harmless.
      cycles: false,
      async extract(file) {
        const result = await (await syntax()).extract(file);
        return /\.[ch]$/.test(file.path) || "skip" in result ? result : { ...result, language: "cpp" };
      },
      usage: async () => (await syntax()).usage(),
      incremental: true,
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: {
        tests: /(?:_unittest|[a-z]Tests?)\.c\w*$/,
        runsAsTest: (path, text) => /\.c\w*$/.test(path) && /^(?:\w*TEST\w*|SCENARIO|(?:int )?main) ?\(/m.test(text()),
        programs: /(?:^|\/)main\.c\w*$/,
        manifests: ["CMakeLists.txt", "meson.build"],
      },
    }),
  ],
});
