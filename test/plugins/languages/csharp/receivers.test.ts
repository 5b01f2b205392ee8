import { csharp } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(csharp());
const DECLARED = {
  "Boat.cs":
    "class Boat { public Sail Main { get; } public Rope Line; public Rope Coil() => null; public T Any<T>() => default; }",
  "Parts.cs": "class Sail {} class Rope {}",
  "Sails.cs": "static class Sails { public static void Furl(this Sail sail) {} }",
  "Ropes.cs": "static class Ropes { public static void Furl(this Rope rope) {} }",
};

test.each([
  ["boat.Main.Furl();", ["Sails.cs"]],
  ["boat.Coil().Furl();", ["Ropes.cs"]],
  ["var line = boat.Line; line.Furl();", ["Ropes.cs"]],
  ["Coil().Furl();", ["Ropes.cs"]],
  ["Main.Furl();", ["Sails.cs"]],
  ["boat.Any<Sail>().Furl();", ["Ropes.cs", "Sails.cs"]],
])("the receiver in %s", async (body, owners) => {
  const map = await tester.map({ ...DECLARED, "Use.cs": `class Use : Boat { void Run(Boat boat) { ${body} } }` });
  const paths = map.file("Use.cs").imports.map(({ path }) => path);
  expect(paths.filter((path) => /Sails|Ropes/.test(path))).toEqual(owners);
});
