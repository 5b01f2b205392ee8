import { defineLanguage, definePlugin } from "orchestration-kit";

const syntax = async () => (await import("./syntax.ts")).syntax;

export const shell = definePlugin({
  name: "shell",
  threads: true,
  provides: () => [
    defineLanguage({
      name: "shell",
      files: ["**/*.{sh,bash}"],
      interpreters: ["sh", "bash", "dash", "ksh"],
      extract: async (file) => (await syntax()).extract(file),
      usage: async () => (await syntax()).usage(),
      link: async (context) => (await import("./link.ts")).link(context),
      // Husky writes its own scripts there, and so does `orch init`.
      conventions: { buildFolders: [".husky"] },
    }),
  ],
});
