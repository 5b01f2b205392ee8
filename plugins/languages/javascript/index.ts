import { defineLanguage, definePlugin } from "orchestration-kit";

export const javascript = definePlugin({
  name: "javascript",
  provides: () => [
    defineLanguage({
      name: "javascript",
      files: ["**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"],
      extract: () => ({ skip: "no extractor yet" }),
    }),
  ],
});
