import { defineLanguage, definePlugin } from "orchestration-kit";

export const react = definePlugin({
  name: "react",
  provides: () => [
    defineLanguage({ name: "react", files: ["**/*.none"], extract: () => ({ skip: "no extractor yet" }) }),
  ],
});
