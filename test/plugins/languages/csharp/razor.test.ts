import { expect, test } from "vitest";
import { edgesOf, mapOf, usesOf } from "../support.ts";
import { project } from "./support.ts";

const app = {
  "App/Shop.csproj": project(),
  "App/Stock.cs": "namespace Shop.Data;\npublic class Stock { public int Count() => 0; }",
  "App/Other.cs": "namespace Elsewhere;\npublic class Stock { public int Count() => 0; }",
  "App/_Imports.razor": "@using Shop.Data\n@using Shop.Parts",
  "App/Parts/Row.razor":
    '<p>@Size</p>\n@code {\n  [Parameter] public int Size { get; set; }\n  public string Key = "hunter2";\n}',
  "App/Pages/List.razor.cs": "namespace Shop.Pages;\npublic partial class List { void Save() { } }",
  "App/Pages/List.razor": `@page "/list/{id:int}"
@inject Stock Store
@* @Store.Count() *@ mail@Store.Count()
@if (Store.Count() > 0)
{
  <p>It's <b>@Store.Count()</b></p>
  <Row Size="Store.Count()" />
}
else { <button @onclick="Save">Store.Count()</button> }`,
};

test("a component takes its namespace from its project, and usings from _Imports", async () => {
  const map = await mapOf(app);
  const page = "App/Pages/List.razor";
  expect(map.files.flatMap(({ problems }) => problems)).toEqual([]);
  expect(edgesOf(map, page)).toEqual([`${page}.cs`, "App/Parts/Row.razor", "App/Stock.cs"]);
  expect(map.file(page).symbols.map(({ name }) => name)).toEqual(["List", "GET /list/{id:int}", "Store"]);
  expect(JSON.stringify(map.file("App/Parts/Row.razor").symbols)).not.toContain("hunter2");
  expect(await usesOf(map, "App/Stock.cs", "Count", "Stock")).toEqual([`${page}:4`, `${page}:6`, `${page}:7`]);
  expect(await usesOf(map, "App/Parts/Row.razor", "Size", "Row")).toEqual([`${page}:7`, "App/Parts/Row.razor:1"]);
  expect(await usesOf(map, `${page}.cs`, "Save", "List")).toEqual([`${page}:9`]);
});

test("a page finds its model through the namespace of _ViewImports", async () => {
  const page = "Pages/Orders/Index.cshtml";
  const map = await mapOf({
    "Pages/_ViewImports.cshtml": "@namespace Web.Pages",
    [page]: '@page "{id}"\n@model IndexModel\n<input asp-for="Total">',
    [`${page}.cs`]: "namespace Web.Pages.Orders;\npublic class IndexModel { public int Total { get; } }",
    "Pages/Index.cshtml.cs": "namespace Web.Pages;\npublic class IndexModel { }",
  });
  expect(edgesOf(map, page)).toEqual([`${page}.cs`]);
  expect(map.file(page).symbols.map(({ name }) => name)).toContain("GET /Orders/{id}");
  expect(await usesOf(map, `${page}.cs`, "Total", "IndexModel")).toEqual([`${page}:3`]);
});

test("a generic component is one type with its code-behind, and is found with or without type arguments", async () => {
  const map = await mapOf({
    "Shop.csproj": project(),
    "Grid.razor": "@typeparam TRow where TRow : class\n<p>@Rows.Count</p>\n@code { public int Size { get; set; } }",
    "Grid.razor.cs": "namespace Shop;\npublic partial class Grid<TRow> { public List<TRow> Rows { get; set; } }",
    "Page.razor": '<Grid Rows="@all"\n  Size="2" />',
    "Holder.cs": "namespace Shop;\nclass Holder { Grid<string> grid; }",
  });
  expect(map.file("Grid.razor").symbols.map(({ name, kind }) => `${kind} ${name}`)).toEqual([
    "component Grid",
    "property Size",
  ]);
  expect(edgesOf(map, "Grid.razor")).toEqual(["Grid.razor.cs"]);
  expect(edgesOf(map, "Holder.cs")).toContain("Grid.razor");
  expect(edgesOf(map, "Page.razor")).toContain("Grid.razor");
  expect(await usesOf(map, "Grid.razor.cs", "Rows", "Grid")).toEqual(["Grid.razor:2", "Page.razor:1"]);
  expect(await usesOf(map, "Grid.razor", "Size", "Grid")).toEqual(["Page.razor:2"]);
  expect(await usesOf(map, "Grid.razor", "Grid")).toEqual(["Holder.cs:2", "Page.razor:1"]);
});
