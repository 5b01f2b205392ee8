import { defineLanguage, definePlugin } from "orchestration-kit";
import { joinRoutes } from "orchestration-kit/kits";
import { conventions } from "./conventions.ts";
import type { Facts, Summary } from "./facts.ts";
import { hashedSummary } from "./name-hashes.ts";

const NAME = "csharp";

export const csharp = definePlugin({
  name: NAME,
  threads: true,
  provides: () => [
    defineLanguage<Facts, Summary>({
      name: NAME,
      files: ["**/*.cs"],
      cycles: false,
      async extract({ text, keep, keepBytes }) {
        const result = (await import("./extract/extract.ts")).extract(text, keep);
        const summary = "ast" in result && result.ast ? hashedSummary(result.ast) : [];
        for (const [name, bytes] of summary) keepBytes(name, bytes);
        return result;
      },
      usage: async () => (await import("./usage/read.ts")).reader,
      conventions,
      incremental: "paths",
      link: async (context) => (await import("./link/link.ts")).link(context),
    }),
    defineLanguage({
      name: "razor",
      files: ["**/*.{razor,cshtml}"],
      cycles: false,
      extract: async (file) => (await import("./razor/read.ts")).extract(file),
      usage: async () => (await import("./razor/read.ts")).reader,
      conventions,
    }),
  ],
  apply: (hooks) => hooks.link.tap(NAME, (event) => joinRoutes(event, NAME)),
});
