import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

export const dotnet: Preset = {
  name: "dotnet",
  plugins: [...COMMON_PLUGINS, "csharp"],
  detect: ({ paths }) => paths.some((path) => path.endsWith(".cs") || path.endsWith(".csproj")),
  hints: {
    guard: { stopWords: ["csharp", "dotnet", "namespace", "class", "method"] },
    workflows: {
      languages: ["csharp"],
      givesWay: true,
      words: ["csharp", "cs", "dotnet", "csproj", "nuget", "linq", "xunit", "razor", "blazor"],
      typical: ["controller", "entity", "middleware"],
    },
  },
};
