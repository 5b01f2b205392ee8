export { csharp } from "./languages/csharp/index.ts";
export { javascript } from "./languages/javascript/index.ts";
export { python } from "./languages/python/index.ts";
export { react } from "./languages/react/index.ts";
export { compaction } from "./outputs/compaction.ts";
export { depgraph } from "./outputs/depgraph.ts";
export { jsonExport } from "./outputs/export.ts";
export { symbols } from "./outputs/symbols.ts";
