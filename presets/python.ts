import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

export const python: Preset = {
  name: "python",
  plugins: [...COMMON_PLUGINS, "python"],
  detect: ({ paths }) => paths.some((path) => path.endsWith(".py") && !path.includes("node_modules/")),
  hints: {
    guard: { stopWords: ["python", "def", "self", "module"] },
    workflows: {
      languages: ["python"],
      givesWay: true,
      words: ["python", "py", "pytest", "django", "flask", "fastapi", "pip", "celery", "pydantic"],
      typical: ["script", "notebook", "decorator"],
    },
  },
};
