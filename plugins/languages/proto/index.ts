import { defineLanguage, definePlugin } from "orchestration-kit";

export const proto = definePlugin({
  name: "proto",
  threads: true,
  provides: () => [
    defineLanguage({
      name: "proto",
      files: ["**/*.proto"],
      extract: async ({ text }) => (await import("./extract.ts")).extract(text),
      link: async (context) => (await import("./link.ts")).link(context),
      conventions: { manifests: ["buf.yaml"] },
    }),
  ],
});
