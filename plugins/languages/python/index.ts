import { defineLanguage, definePlugin } from "orchestration-kit";

export const python = definePlugin({
  name: "python",
  provides: () => [
    defineLanguage({ name: "python", files: ["**/*.py"], extract: () => ({ skip: "no extractor yet" }) }),
  ],
});
