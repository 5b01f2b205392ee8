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
      steps: {
        feature: [
          "Annotate public functions, and keep __all__ and the declared dependencies in step. A model change needs its migration.",
        ],
        bugfix: [
          "Read the traceback from the bottom. Suspect None, mutable defaults, a swallowed exception, a missing await and import cycles.",
        ],
        refactor: [
          "Dotted paths hide in strings: mock.patch targets, settings and entry points. Leave a re-export for a public name.",
        ],
        performance: [
          "Use cProfile or py-spy. Look for ORM queries in loops, list membership tests, and blocking calls in async code.",
        ],
        review: [
          "Check for bare except, mutable defaults, unclosed resources, and SQL or shell commands built from strings.",
        ],
        pr: ["Check that migrations and the lock file are included, and that the oldest supported Python can run it."],
        test: [
          "Reuse the fixtures in conftest.py, parametrize cases, and patch a name where it is used, not where it is defined.",
        ],
        docs: ["Follow the docstring style in use, say what is raised, and leave types to the annotations."],
        qa: ["Run it from a fresh virtual environment, with warnings as errors and with non-ASCII input."],
        plan: ["Check the cycles in depgraph.md before you place a module, and plan data migrations apart from code."],
      },
    },
  },
};
