import type { Catalog } from "../core/api/config.ts";

/** Every built-in plugin, in the order in which their taps run. One that no preset names is on once it is configured. */
export const plugins = {
  javascript: async () => (await import("../plugins/languages/javascript/index.ts")).javascript,
  react: async () => (await import("../plugins/languages/react/index.ts")).react,
  python: async () => (await import("../plugins/languages/python/index.ts")).python,
  csharp: async () => (await import("../plugins/languages/csharp/index.ts")).csharp,
  go: async () => (await import("../plugins/languages/go/index.ts")).go,
  java: async () => (await import("../plugins/languages/java/index.ts")).java,
  rust: async () => (await import("../plugins/languages/rust/index.ts")).rust,
  ruby: async () => (await import("../plugins/languages/ruby/index.ts")).ruby,
  shell: async () => (await import("../plugins/languages/shell/index.ts")).shell,
  sql: async () => (await import("../plugins/languages/sql/index.ts")).sql,
  proto: async () => (await import("../plugins/languages/proto/index.ts")).proto,
  terraform: async () => (await import("../plugins/languages/terraform/index.ts")).terraform,
  compaction: async () => (await import("../plugins/outputs/compaction.ts")).compaction,
  depgraph: async () => (await import("../plugins/outputs/depgraph.ts")).depgraph,
  symbols: async () => (await import("../plugins/outputs/symbols.ts")).symbols,
  export: async () => (await import("../plugins/outputs/export.ts")).jsonExport,
  context: async () => (await import("../plugins/queries/context/index.ts")).context,
  search: async () => (await import("../plugins/queries/find/index.ts")).search,
  outline: async () => (await import("../plugins/queries/outline/index.ts")).outline,
  refs: async () => (await import("../plugins/queries/refs/index.ts")).refs,
  trace: async () => (await import("../plugins/queries/trace/index.ts")).trace,
  impact: async () => (await import("../plugins/queries/impact/index.ts")).impact,
  check: async () => (await import("../plugins/checks/index.ts")).check,
  checks: async () => (await import("../plugins/checks/index.ts")).checks,
  publish: async () => (await import("../plugins/checks/index.ts")).publish,
  graph: async () => (await import("../plugins/queries/graph/index.ts")).graph,
  workflows: async () => (await import("../plugins/workflows/index.ts")).workflows,
  assist: async () => (await import("../plugins/assist/index.ts")).assist,
  guard: async () => (await import("../plugins/guard/index.ts")).guard,
  handoff: async () => (await import("../plugins/sessions/handoff/index.ts")).handoff,
  walker: async () => (await import("../plugins/sessions/walker/index.ts")).walker,
  team: async () => (await import("../plugins/sessions/team/index.ts")).team,
} satisfies Catalog["plugins"];

export const catalog: Catalog = {
  plugins,
  presets: async () => (await import("./index.ts")).presets,
  modules: async () => ({
    "orchestration-kit": await import("orchestration-kit"),
    "orchestration-kit/plugins": await import("orchestration-kit/plugins"),
    "orchestration-kit/kits": await import("./whole-kits.ts"),
  }),
};
