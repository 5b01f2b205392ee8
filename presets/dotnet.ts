import type { Preset } from "orchestration-kit";
import { COMMON_PLUGINS } from "./common.ts";

export const dotnet: Preset = {
  name: "dotnet",
  plugins: [...COMMON_PLUGINS, "csharp"],
  detect: ({ paths }) => paths.some((path) => path.endsWith(".cs") || path.endsWith(".csproj")),
};
