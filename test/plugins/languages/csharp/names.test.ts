import { describe, expect, test } from "vitest";
import { edges, tester } from "./support.ts";

const Gear = "public class Gear { public static int Count; public int Teeth; public class Pin { } }";
const inMethod = (code, members = "") =>
  edges({ "Gear.cs": Gear, "User.cs": `class User { ${members} void M() { ${code} } }` });

describe("a name in a body", () => {
  test.each([
    "Gear g;",
    "Gear? from = null;",
    "var g = new Gear { };",
    "var g = (Gear)o;",
    "var g = (Gear[])o;",
    "var g = o as Gear;",
    "var n = Gear.Count;",
    "var n = global::Gear.Count;",
    "var n = nameof(Gear.Teeth);",
    "var t = typeof(List<Gear.Pin>);",
    "Make<int, (Gear a, int b)>();",
    "(Gear, int) pair = default;",
    "if (o is not Gear) { }",
    "if (o is Box { Inside: Gear }) { }",
    "if (o is [Gear, ..]) { }",
    "switch (o) { case Gear: break; }",
    "var n = o switch { Gear => 1 };",
    "var n = o switch { Gear(var a) => 1 };",
    "var n = o switch { (Gear, _) => 1 };",
    "try { } catch (Gear) { }",
    "foreach (Gear g in all) { }",
    "Take(out Gear g);",
    "Gear? Local() => null;",
    "void Local<T>() where T : Gear { }",
    "var q = from Gear g in all select g;",
    "var n = a < Gear.Count ? 1 : 2;",
    'var s = $"{Gear.Count:x}";',
  ])("uses the type: %s", async (code) => expect(await inMethod(code)).toEqual(["Gear"]));

  test.each([
    ['var s = "Gear.Count"; /* Gear g; */'],
    ['var s = $"{1:Gear}";'],
    ["var b = new Box { Gear = 1, Size = 2 };"],
    ["Take(Gear: 1);"],
    ["if (o is { Gear: 1 }) { }"],
    ["var n = box.Gear.Count + box?.Gear.Count;"],
    ["Gear();"],
    ["var Gear = Make(); var n = Gear.Count;"],
    ["(int Gear, int Size) pair = default;"],
    ["List<(int Gear, int Size)> pairs;"],
    ["void Local<Gear>(Gear g) { }"],
    ["Gear<int> g;"],
    ["var n = Gear.Count;", "List<int> Gear { get; }"],
    ["Gear g;", "class Gear { }"],
  ])("does not: %s", async (code, members = "") => expect(await inMethod(code, members)).toEqual([]));
});

test.each([
  "class User : Gear { }",
  "record User(int A) : Gear(A);",
  "class User<T> where T : Gear { }",
  "class User { public required Gear A { get; init; } }",
  "class User { partial Gear A(); }",
  "class User { int Gear => 1; Gear A() => null; }",
  "class User { void Gear.Turn() { } }",
  "class User { public static implicit operator Gear(User u) => null; }",
  "class User { unsafe void A(Gear* g) { } }",
  "delegate Gear User();",
  "[assembly: Uses(typeof(Gear))]",
  "var g = new Gear();",
])("a declaration uses the type: %s", async (source) => {
  expect(await edges({ "Gear.cs": Gear, "User.cs": source })).toEqual(["Gear"]);
});

describe("lookup", () => {
  const files = {
    "A.cs": "namespace A; public class T { }",
    "AB.cs": "namespace A.B; public class T { }",
    "C.cs": "namespace C; public class T { }",
  };
  test.each([
    ["namespace A.B.X; class U : T { }", "AB"],
    ["using C; namespace A.X; class U : T { }", "A"],
    ["namespace A.X { using C; class U : T { } }", "C"],
    ["namespace A.X { using B; class U : T { } }", "AB"],
    ["namespace A; class U : B.T { }", "AB"],
    ["using A; using T = C.T; class U : T { }", "C"],
    ["using N = A.B; class U : N.T { N::T t; }", "AB"],
    ["using L = System.Collections.Generic.List<C.T>; class U : L { }", "C"],
    ["extern alias Old; class U : Old::C.T { }", "C"],
    ["namespace X { using C; } namespace Y { class U : T { } }"],
    ["using A; using T = Some.Package.T; class U : T { }"],
    ["using A; using Unused = C.T; using static A.B.T; class U { }"],
  ])("%s", async (source, ...expected) => expect(await edges({ ...files, "User.cs": source })).toEqual(expected));

  test("arity tells types apart", async () => {
    const results = { "R0.cs": "class R { }", "R1.cs": "class R<T> { }", "R2.cs": "class R<T, U> { }" };
    expect(await edges({ ...results, "User.cs": "class U : R<Map<int, (int, int)>> { }" })).toEqual(["R1"]);
    expect(await edges({ ...results, "User.cs": "class U { object t = typeof(R<,>); }" })).toEqual(["R2"]);
  });

  test("a base's members and nested types come before namespaces", async () => {
    const base = "class Base { protected List<int> Gear; protected class Pin { } } class Middle : Base { }";
    const user = "class User : Child { int n = Gear.Count; Pin pin; }";
    const all = { "Gear.cs": Gear, "Pin.cs": "class Pin { }", "Base.cs": base, "Child.cs": "class Child : Middle { }" };
    expect(await edges({ ...all, "User.cs": user })).toEqual(["Base", "Child"]);
  });

  test("a member hides neither its own type nor a generic one", async () => {
    const all = {
      "Gear.cs": Gear,
      "Set.cs": "class Set<T> { public static int None; }",
      "Base.cs": "class Base { public Gear Gear; public int Set; }",
    };
    expect(await edges({ ...all, "User.cs": "class User : Base { int n = Gear.Count + Set<int>.None; }" })).toEqual([
      "Base",
      "Gear",
      "Set",
    ]);
  });

  test("a property of a package's base class is not the type of that name", async () => {
    expect(
      await edges({ "Gear.cs": Gear, "User.cs": "class User : Controller { int n = Gear.Teeth + Gear.Other; }" }),
    ).toEqual([]);
  });

  test("attributes, with or without their suffix", async () => {
    const all = {
      "A.cs": "class AAttribute : Attribute { }",
      "NotA.cs": "class A { }",
      "B.cs": "class B : Attribute { }",
      "C.cs": "class CAttribute<T> : Attribute { }",
      "Route.cs": "class Route { }",
    };
    expect(
      await edges({ ...all, "User.cs": "[A, Route] class User { [return: B] int M([C<int>] int x) => 1; }" }),
    ).toEqual(["A", "B", "C"]);
  });

  test("a using static leads to the members that are used", async () => {
    const all = {
      "Global.cs": "global using static N.Sums;",
      "Sums.cs": "namespace N; static class Sums { public static int Add() => 1; }",
      "Hue.cs": "enum Hue { Red }",
    };
    expect(await edges({ ...all, "User.cs": "using static Hue; class U { int n = Add(); object h = Red; }" })).toEqual([
      "Hue",
      "Sums",
    ]);
    expect(await edges({ ...all, "User.cs": "class U { int n = Add(); int Add() => 2; }" })).toEqual([]);
  });

  test("a part of a type depends on the parts whose members it uses", async () => {
    const parts = {
      "One.cs": "partial class P { void One() { } }",
      "Two.cs": "partial class P { int two; }",
      "Three.cs": "partial class P { int three; }",
    };
    expect(await edges({ ...parts, "User.cs": "partial class P { void M() { One(); this.two = 1; } }" })).toEqual([
      "One",
      "Two",
    ]);
  });

  test("a part inside an #if counts only where its members are named", async () => {
    const parts = {
      "P.cs": "partial class P { }",
      "Async.cs": "#if ASYNC\npartial class P { public virtual void Wait() { } }\n#endif",
    };
    expect(await edges({ ...parts, "User.cs": "class U : P { }" })).toEqual(["P"]);
    expect(await edges({ ...parts, "User.cs": "class U { void M(P p) => p.Wait(); }" })).toEqual(["Async", "P"]);
    expect(await edges({ ...parts, "User.cs": "class U : P { public override void Wait() { } }" })).toEqual([
      "Async",
      "P",
    ]);
  });

  test("a file-local type is its file's alone", async () => {
    expect(await edges({ "A.cs": "file class T { }", "User.cs": "class U : T { }" })).toEqual([]);
    expect(await edges({ "A.cs": "class T { }", "User.cs": "file class T { } file class U : T { }" })).toEqual([]);
  });

  test("top-level statements are the class Program", async () => {
    expect(await edges({ "Main.cs": "Run();", "User.cs": "class U { ILogger<Program> log; }" })).toEqual(["Main"]);
  });

  test("each #if branch has its own usings", async () => {
    expect(await edges({ ...files, "User.cs": "#if X\nusing A;\n#else\nusing C;\n#endif\nclass U : T { }" })).toEqual([
      "A",
      "C",
    ]);
  });

  test("types that derive from each other end the search", async () => {
    expect(
      await edges({
        "A.cs": "class A : U.In { public class In : Gone { } }",
        "User.cs": "class U : A.In { public class In : U { A a; } }",
      }),
    ).toEqual(["A"]);
  });
});

describe("extensions", () => {
  const of = (member) => `static class E${member.length} { ${member} }`;
  const files = {
    "None.cs": of("public static void Go(this object o) { }"),
    "Some.cs": of("public static void Go<T>(this object o, int a, int b = 0) { }"),
    "Many.cs": of("public static void Go(this object o, int a, int b, int c, params int[] rest) { }"),
    "ForText.cs": of("public static void Fit(this string text, int width) { }"),
    "ForBase.cs": of("public static void Fit(this Base b, int width)   { }"),
    "Base.cs": "class Base { } class Plain : Base { } class Own : Base { public void Fit(int width) { } }",
    "Block.cs": of("extension(Base b) { public bool IsSet => true; public static Base Make() => null; }"),
    "Hidden.cs": `namespace Far; ${of("public static void Go(this int i) { }")}`,
  };
  test.each([
    ["x.Go()", "None"],
    ["x?.Go<int>(F<A, B>(1, 2))", "Some"],
    ['x!.Go(F("a,b"), $"{1,2}".Length)', "Some"],
    ["x.Go(1, 2, [3, 4], new { a, b }, (p, q) => 1)", "Many"],
    ["Go()"],
    ["Console.Go()"],
    ["Use(x.Go)"],
    ["x.Fit(1)", "ForBase", "ForText"],
    ["string s; s.Fit(1)", "ForText"],
    ["Plain p; p.Fit(1)", "Base", "ForBase"],
    ["new Plain().Fit(1)", "Base", "ForBase"],
    ["Plain p; Use(p.Fit)", "Base", "ForBase"],
    ["var o = new Own(); o.Fit(1)", "Base"],
    ["{ string s; } all.Each(s => s.Fit(1))", "ForBase", "ForText"],
    ["var b = x.IsSet", "Block"],
    ["Base.Make()", "Base", "Block"],
  ])("%s", async (code, ...expected) => {
    expect(await edges({ ...files, "User.cs": `class User { void M() { ${code}; } }` })).toEqual(expected);
  });

  const fluent = {
    "Types.cs": `interface ISized { } class Bag { }
      class Box : ISized { public Box Shut() => this; public Bag Empty() => null; }
      class Label { public static implicit operator string(Label l) => ""; }`,
    "Sized.cs": of("public static T Size<T>(this T t, int n) where T : class, ISized => t;"),
    "Bags.cs": of("public static Bag Size(this Bag b, int n) => b;"),
    "Text.cs": of("public static void Put(this object o, string text) { }"),
    "Lambda.cs": of("public static void Put(this object o, Func<int, int> f) { }"),
    "Private.cs": of("static void Put(this object o, Bag b) { }"),
  };
  test.each([
    ["new Box().Size(1)", "Sized"],
    ["new Bag { }.Size(1).Size(2)", "Bags"],
    ["var b = new Box().Shut().Size(1); b.Shut().Size(2)", "Sized"],
    ["new Box().Empty().Size(1)", "Bags"],
    ['x.Put("a")', "Text"],
    ["x.Put(n => n)", "Lambda"],
    ["x.Put(new Bag())"],
    ["x.Put(new Label())", "Lambda", "Text"],
    ["x.Put(y)", "Lambda", "Text"],
  ])("by constraints, chains and arguments: %s", async (code, ...expected) => {
    const found = await edges({ ...fluent, "User.cs": `class User { void M() { ${code}; } }` });
    expect(found.filter((name) => name !== "Types")).toEqual(expected);
  });

  test("a type's own method wins, but not one that only its interface has", async () => {
    const all = {
      "Types.cs":
        "interface IRun { void Run(); } class Job : IRun { void IRun.Run() { } public void Add(IRun next) { } }",
      "Run.cs": of("public static void Run(this IRun r) { }"),
      "Add.cs": of("public static void Add(this Job j, object other) { }"),
    };
    expect(await edges({ ...all, "User.cs": "class U { void M(Job j) { j.Run(); j.Add(j); } }" })).toEqual([
      "Run",
      "Types",
    ]);
  });

  test("a partial class may have a base that the repo does not show", async () => {
    const user = "partial class Page { void M() => this.Centre(); }";
    expect(await edges({ "E.cs": of("public static void Centre(this Window w) { }"), "User.cs": user })).toEqual(["E"]);
  });

  test("the nearer of two alike wins", async () => {
    const user = "namespace Near; class U { void M() => x.Go(); }";
    expect(await edges({ ...files, "Near.cs": `namespace Near; ${files["None.cs"]}`, "User.cs": user })).toEqual([
      "Near",
    ]);
  });
});

test("edges carry the names used, and other usings are packages", async () => {
  const map = await tester.map({
    "Parts.cs":
      "namespace Shop.Parts; class Bolt { } class Nut { User u; } static class E { public static void Turn(this Bolt b) { } }",
    "User.cs": `using System.Text; using Shop; using Shop.Parts; using Serilog.Core; using static Acme.Checks.Guard;
      class User { Nut n; void M(Bolt b) => b.Turn(); }`,
  });
  expect(map.file("User.cs").packages).toEqual(["Acme.Checks", "Serilog.Core"]);
  expect((await map.resolutions()).get("User.cs").at(-1)).toEqual({
    specifier: "Shop.Parts",
    to: "file",
    path: "Parts.cs",
    names: ["Nut", "Bolt", "Turn"],
  });
  expect(map.file("Parts.cs").imports).toHaveLength(1);
  expect(map.cycles).toEqual([]);
});
