import { expect, test } from "vitest";
import { edges, project } from "./support.ts";

const libraries = {
  "Lib/Lib.csproj": project('<ProjectReference Include="..\\Core\\Core.csproj" />'),
  "Core/Core.csproj": project('<ProjectReference Include="../Lib/Lib.csproj" />'),
  "Core/T.cs": "namespace N; public class T { public static void Run() { } }",
  "Other/Other.csproj": project(),
  "Other/T.cs": "namespace N; public class T { }",
};
const fromApp = (files, source = "class U : N.T { }") =>
  edges({ ...libraries, "App/U.cs": source, ...files }, "App/U.cs");
const toCore = '<ProjectReference Include="../Core/Core.csproj" />';

test.each([
  ["through another project", '<ProjectReference Include="../Lib/Lib.csproj" />', "Core/T"],
  [
    "in the wrong case",
    "<ProjectReference Condition=\"'$(A)' > '1'\" Include='../core/CORE.csproj'></ProjectReference>",
    "Core/T",
  ],
  ["with an unknown property", '<ProjectReference Include="$(SolutionDir)Core\\Core.csproj" />', "Core/T"],
  ["by wildcard", '<ProjectReference Include="../Oth*/*.csproj" />', "Other/T"],
  ["by assembly name", '<Reference Include="Other, Version=1.0" />', "Other/T"],
  ["by a linked file", '<Compile Include="..\\Other\\T.cs" Link="T.cs" />', "Other/T"],
  ["not in a comment", `<!-- ${toCore} -->`],
])("a project sees another %s", async (_, items, ...expected) => {
  expect(await fromApp({ "App/App.csproj": project(items) })).toEqual(expected);
});

test("a project's own type comes before a referenced one", async () => {
  expect(await fromApp({ "App/App.csproj": project(toCore), "App/T.cs": "namespace N; class T { }" })).toEqual([
    "App/T",
  ]);
});

test("global usings hold in their own project only", async () => {
  const files = { "App/App.csproj": project(toCore), "Core/Usings.cs": "global using N;" };
  expect(await fromApp(files, "class U : T { }")).toEqual([]);
  expect(await fromApp({ ...files, "App/Usings.cs": "global using global::N;" }, "class U : T { }")).toEqual([
    "Core/T",
  ]);
});

test.each([
  ['<Using Include="N" />', "class U : T { }", "Core/T"],
  ['<Using Include="N.T" Alias="Base" />', "class U : Base { }", "Core/T"],
  ['<Using Include="N.T" Static="True" />', "class U { void M() => Run(); }", "Core/T"],
  ['<Using Include="N" /><Using Remove="N" />', "class U : T { }"],
])("%s in Directory.Build.props", async (items, source, ...expected) => {
  expect(await fromApp({ "App/App.csproj": project(toCore), "Directory.Build.props": project(items) }, source)).toEqual(
    expected,
  );
});

test("imported files add properties and items", async () => {
  const files = {
    "Directory.Build.props":
      "<Project><PropertyGroup><Root>$(MSBuildThisFileDirectory)</Root></PropertyGroup></Project>",
    "App/Directory.Build.props": `<Project><Import Project="$([MSBuild]::GetPathOfFileAbove('Directory.Build.props', '$(MSBuildThisFileDirectory)../'))" /></Project>`,
    "App/App.csproj": '<Project><Import Project="$(Root)Shared\\Shared.projitems" /></Project>',
    "Shared/Shared.projitems": project(`<Compile Include="$(MSBuildThisFileDirectory)**\\*.cs" />${toCore}`),
    "Shared/Deep/S.cs": "class S : N.T { }",
    "Loose/S.cs": "class S { }",
  };
  expect(await fromApp(files, "class U : S { }")).toEqual(["Shared/Deep/S"]);
  expect(await edges({ ...libraries, ...files }, "Shared/Deep/S.cs")).toEqual(["Core/T"]);
});

test("the web SDK's implicit usings bring in extensions", async () => {
  const csproj = (sdk) =>
    `<Project Sdk="${sdk}"><PropertyGroup><ImplicitUsings>enable</ImplicitUsings></PropertyGroup></Project>`;
  const setup = {
    "App/Setup.cs":
      "namespace Microsoft.Extensions.DependencyInjection; static class S { public static void AddShop(this IServiceCollection s) { } }",
  };
  const source = "builder.Services.AddShop();";
  expect(await fromApp({ ...setup, "App/App.csproj": csproj("Microsoft.NET.Sdk.Web") }, source)).toEqual(["App/Setup"]);
  expect(await fromApp({ ...setup, "App/App.csproj": csproj("Microsoft.NET.Sdk") }, source)).toEqual([]);
});

test("with no project, all files see each other, and the nearest namesake wins", async () => {
  const files = {
    "Assets/Core/Pool.cs": "public class Pool { }",
    "Assets/Kart/Player.cs": "public class Player { }",
    "Assets/Maze/Player.cs": "public class Player { }",
    "Assets/Maze/Game.cs": "using UnityEngine; public class Game : MonoBehaviour { Player player; Pool pool; }",
  };
  expect(await edges(files, "Assets/Maze/Game.cs")).toEqual(["Assets/Core/Pool", "Assets/Maze/Player"]);
});

test.each([
  [
    "an item list",
    project(`<Libs Include="Core" /><ProjectReference Include="@(Libs->'../%(Identity)/%(Identity).csproj')" />`),
  ],
  ["a wildcard import", project('<Import Project="../build/*.props" />')],
  ["an F# project", project('<ProjectReference Include="../Fs/Fs.fsproj" />')],
])("a reference through %s", async (_, text) => {
  const files = { "App/App.csproj": text, "build/a.props": project(toCore), "Fs/Fs.fsproj": project(toCore) };
  expect(await fromApp(files)).toEqual(["Core/T"]);
});

test("an alias written as an element", async () => {
  const text = project(`${toCore}<Using Include="N.T"><Alias>Short</Alias></Using>`);
  expect(await fromApp({ "App/App.csproj": text }, "class U : Short { }")).toEqual(["Core/T"]);
});
