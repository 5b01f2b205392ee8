import { defineLanguage, definePlugin } from "orchestration-kit";

export const csharp = definePlugin({
  name: "csharp",
  provides: () => [
    defineLanguage({ name: "csharp", files: ["**/*.cs"], extract: () => ({ skip: "no extractor yet" }) }),
  ],
});
