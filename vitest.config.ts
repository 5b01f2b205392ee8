import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { noSkips } from "./test/support/no-skips.ts";
import tsconfig from "./tsconfig.json" with { type: "json" };

const alias = Object.entries(tsconfig.compilerOptions.paths).map(([name, [file]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(file, import.meta.url)),
}));

export default defineConfig({
  resolve: { alias },
  test: {
    include: ["test/**/*.test.ts"],
    maxWorkers: "100%",
    testTimeout: 120_000,
    hookTimeout: 120_000,
    ...(process.env.CI && { reporters: ["default", noSkips] }),
  },
});
