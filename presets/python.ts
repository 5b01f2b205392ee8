import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

export const python: Preset = {
  name: "python",
  plugins: [...COMMON_PLUGINS, "python"],
  detect: ({ paths }) => paths.some((path) => path.endsWith(".py") && !path.includes("node_modules/")),
};
