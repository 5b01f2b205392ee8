import { defineConfig } from "orchestration-kit";

export default defineConfig({
  presets: ["general"],
});
