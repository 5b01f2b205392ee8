// The types of `import … from "orchestration-kit"`: those of core, which names no plugin, and what the built-in plugins take.
import type { WorkflowHints } from "../plugins/workflows/texts.ts";
import type { plugins } from "./catalog.ts";

export * from "../core/index.ts";

type Loaders = typeof plugins;
type BuiltInOptions = { [Name in keyof Loaders]?: Parameters<Awaited<ReturnType<Loaders[Name]>>>[0] };

declare module "../core/api/config.ts" {
  interface PluginOptions extends BuiltInOptions {}
  interface PresetHints {
    guard?: { stopWords?: string[] };
    workflows?: WorkflowHints;
  }
}
