import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

const DEPENDS_ON_REACT = /"(?:react|react-native|next|preact)"\s*:/;

export const react: Preset = {
  name: "react",
  plugins: [...COMMON_PLUGINS, "javascript", "react"],
  detect({ paths, read }) {
    const manifests = paths.filter((path) => /(?:^|\/)package\.json$/.test(path) && !path.includes("node_modules/"));
    // Solid and Vue have JSX too, so it decides only where no manifest can.
    if (manifests.length === 0) return paths.some((path) => /\.[jt]sx$/.test(path));
    return manifests.some((path) => DEPENDS_ON_REACT.test(read(path) ?? ""));
  },
};
