import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

const DEPENDS_ON_REACT = /"(?:react|react-native|next|preact)"\s*:/;
const DEPENDS_ON_A_RIVAL = /"(?:@angular\/core|vue|svelte)"\s*:/;

export const react: Preset = {
  name: "react",
  plugins: [...COMMON_PLUGINS, "javascript", "react"],
  detect({ paths, read }) {
    const manifests = paths.filter((path) => /(?:^|\/)package\.json$/.test(path) && !path.includes("node_modules/"));
    // Solid and Vue have JSX too, so it decides only where no manifest can.
    if (manifests.length === 0) return paths.some((path) => /\.[jt]sx$/.test(path));
    const texts = manifests.map((path) => read(path) ?? "");
    // Storybook and its like bring React into a repo that is written in another framework.
    return texts.some((text) => DEPENDS_ON_REACT.test(text) && !DEPENDS_ON_A_RIVAL.test(text));
  },
  hints: {
    guard: { stopWords: ["react", "components", "props", "hook", "hooks", "tsx", "jsx"] },
    workflows: {
      languages: ["javascript"],
      givesWay: true,
      files: /\.[jt]sx$|(?:^|\/)(?:use[A-Z-]|components?\/|hooks\/)/,
      words: ["react", "tsx", "jsx", "ts", "js", "typescript", "javascript", "frontend", "component", "css", "npm"],
      typical: ["component", "hook", "prop", "button", "modal"],
    },
  },
};
