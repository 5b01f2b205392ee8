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
      steps: {
        feature: [
          "Register new services with the right lifetime, and pass a CancellationToken through async calls. An entity change needs its migration.",
        ],
        bugfix: [
          "Read the innermost exception. Suspect a scoped service in a singleton, .Result or async void, deferred LINQ and null.",
        ],
        refactor: [
          "Check partial classes, DI registrations, and names that serializers, EF or Razor bind to. Build the whole solution.",
        ],
        performance: [
          "Measure a Release build, with BenchmarkDotNet or dotnet-trace. Look for N+1 queries, early ToList and sync over async.",
        ],
        review: [
          "Check disposal, async all the way, null-forgiving operators, [Authorize] on new endpoints, and service lifetimes.",
        ],
        pr: ["Run dotnet build with no new warning, and dotnet format. Mention migrations and new appsettings keys."],
        test: [
          "Use the test project's framework, theories for cases, and WebApplicationFactory for endpoints. Narrow runs with --filter.",
        ],
        docs: ["Put XML comments on public members, with cref links and the exceptions thrown."],
        qa: [
          "Call each endpoint anonymously, with the wrong role and with an invalid model. Try another culture and time zone.",
        ],
        plan: ["Respect the direction of project references, and say which project owns each new type."],
      },
    },
  },
};
