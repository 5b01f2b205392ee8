/** What every kind of repo gets, besides its languages. */
export const COMMON_PLUGINS = [
  "compaction",
  "depgraph",
  "symbols",
  "export",
  "search",
  "outline",
  "refs",
  "trace",
  "impact",
  "check",
  "graph",
  "workflows",
  "guard",
  "handoff",
  "walker",
  "team",
];
