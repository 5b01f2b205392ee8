import { type Condition, type Ecosystem, under } from "../ecosystem.ts";
import type { ProjectFolder } from "../project-folder.ts";

const PROJECTS = "*.{sln,slnx,csproj}";

/** A bare `dotnet test` passes on a project with no tests, so below the root it takes a solution or a test project. */
const NEEDS_NO_PATH: Condition[] = [
  (folder) => (folder === folder.top ? folder.has(PROJECTS) : folder.find("*.{sln,slnx}").length === 1),
  { file: "*.csproj", holds: /Test\.Sdk|MSTest|xunit/ },
];

const verb = (name: string) => [{ when: NEEDS_NO_PATH, use: `dotnet ${name}` }, { use: `dotnet ${name} {solution}` }];

export const dotnet: Ecosystem = {
  name: "dotnet",
  markers: [PROJECTS, "src/*.{sln,slnx}"],
  words: { solution: solutionInSource },
  jobs: { test: verb("test"), build: verb("build") },
  allowed: [{ use: under("dotnet", "test, build, run, restore, format") }],
  lockFiles: ["packages.lock.json"],
  testSettings: [
    { files: ["*.runsettings", "xunit.runner.json"] },
    { files: ["*.{sln,slnx}"], lines: /test/i },
    { files: ["*.{csproj,props,targets}"], lines: /IsTestProject|VSTest|RunSettings|<Compile Remove/ },
  ],
  testSyntax: {
    files: /\.cs$/,
    declaration: /\[(?:Fact|Theory|Test|TestCase|TestMethod)\b[^{};]*?\b(?:void|Task) (?<name>\w+)\(/,
    skip: /\bSkip\s*=\s*["@$]|[[,]\s*(?:Ignore|Explicit)\s*[(\]]|\bAssert\.(?:Ignore|Skip|Inconclusive)\(/,
  },
};

/** Many repos keep their solution in `src`, where a bare `dotnet test` does not look. Of several, none is guessed. */
function solutionInSource(folder: ProjectFolder): string | undefined {
  const [only, ...others] = folder.find("src/*.{sln,slnx}");
  return only && others.length === 0 ? folder.quote(only) : undefined;
}
