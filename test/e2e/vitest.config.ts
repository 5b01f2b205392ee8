import { defineConfig } from "vitest/config";
import base from "../../vitest.config.ts";

// The clients have time limits of their own, which a busy machine can miss.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ["test/e2e/*.e2e.ts"], testTimeout: 240_000, retry: 1 },
});
