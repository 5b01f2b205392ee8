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
  hints: {
    guard: { stopWords: ["react", "components", "props", "hook", "hooks", "tsx", "jsx"] },
    workflows: {
      languages: ["javascript"],
      givesWay: true,
      words: ["react", "tsx", "jsx", "ts", "js", "typescript", "javascript", "frontend", "component", "css", "npm"],
      typical: ["component", "hook", "prop", "button", "modal"],
      steps: {
        feature: [
          "Keep state in the lowest component that needs it, and derive values in render, not in an effect.",
          "Cover the loading state, labels and keyboard use.",
        ],
        bugfix: [
          "Suspect effect dependencies (the compaction lists them), stale closures, unstable keys and mutated state.",
        ],
        refactor: [
          "Keep hook order, keys and component identity: changing them resets state. Move shared logic into a custom hook.",
        ],
        performance: [
          "Count renders with the React Profiler, on a production build. Move state down or split a context before you add memo.",
        ],
        review: [
          "Check effect dependencies and clean-up, list keys, races between requests, and dangerouslySetInnerHTML.",
        ],
        pr: ["For a visible change, add a screenshot. Mention any new dependency's weight in the bundle."],
        test: ["Query by role and label, act through user events, and await findBy. Assert on no state or snapshot."],
        docs: ["Describe props on their type, and show each component in its smallest real use."],
        qa: ["Try a narrow screen, the keyboard alone, a slow network, reload and Back. Watch the console."],
        plan: ["Settle who owns each piece of state, and what runs on the server, before you split components."],
      },
    },
  },
};
