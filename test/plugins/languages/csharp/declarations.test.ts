import { describe, expect, test } from "vitest";
import { check, signatures } from "./support.ts";

describe("types", () => {
  test("every kind, with its lines, export and namespace", () =>
    check(
      `namespace Port.Quay
{
    [Serializable]
    public sealed class
        Crane
    {
        public struct Hook { }
        class Cable { }
    }
    interface IMoor { void Tie(); }
    public enum Tide : byte { Low = 1, [Obsolete] High, }
    public delegate ref int Signal<in T>(T flag);
    public readonly record struct Berth(int Number);
    file class Scratch;
}`,
      [
        { name: "Crane", kind: "class", line: 5, endLine: 9, export: "named", detail: "namespace Port.Quay" },
        { name: "Hook", parent: "Crane", kind: "struct", export: "named", signature: "public struct Crane.Hook" },
        { name: "Cable", export: "internal" },
        { name: "IMoor", kind: "interface", export: "internal" },
        { name: "Tie", export: "internal", signature: "void IMoor.Tie()" },
        { kind: "enum", signature: "public enum Tide : byte { Low, High }" },
        { name: "Low", parent: "Tide", kind: "constant", folded: true },
        { name: "High", parent: "Tide", line: 11, export: "named" },
        { kind: "delegate", signature: "public delegate ref int Signal<in T>(T flag)" },
        { kind: "record", signature: "public readonly record struct Berth(int Number)" },
        { name: "Scratch", export: "internal" },
      ],
    ));

  test("a primary constructor shows no default and no argument to its base", async () => {
    const source = `class Safe<T>(string code = "1234", int[] dial = null) : Box<T>("key"), ILock where T : class, new() { }`;
    expect(await signatures(source)).toEqual([
      "class Safe<T>(string code = …, int[] dial = …) : Box<T>, ILock where T : class, new()",
    ]);
  });

  test("contextual keywords and escaped ones are names", () =>
    check(
      `class @class { public int record; public file partial { get; } public int async(int await) => null;
        public required required required { get; set; } public void extension(int x) { } }
       class Größe { }`,
      ["class", "class.record", "class.partial", "class.async", "class.required", "class.extension", "Größe"],
    ));
});

describe("members", () => {
  test("signatures", async () => {
    const members = {
      "public Ship(int crew) : base(new[] { 1 }, x => { }) { }": "Ship.Ship(int crew)",
      "~Ship() { }": "Ship.~Ship()",
      "public async Task<(int Id, string)> Load<T>(\n  T cargo, // what\n  int tons = 5\n) where T : struct { }":
        "async Task<(int Id, string)> Ship.Load<T>(T cargo, int tons = …) where T : struct",
      "internal static (int, int)[]? Route(Dictionary<int,int> map = default(Dictionary<int, int>), int n = 0) => null;":
        "internal static (int, int)[]? Ship.Route(Dictionary<int, int> map = …, int n = …)",
      "void Scuttle([NotNull] ref Plug plug) { }": "private void Ship.Scuttle(ref Plug plug)",
      "void IList<int>.Clear() { }": "void Ship.IList<int>.Clear()",
      'public string Flag { get; private set; } = "secret";': "string Ship.Flag { get; }",
      "public required int Keel { get => 1; init { } }": "required int Ship.Keel { get; init; }",
      "protected bool Afloat => Keel switch { 0 => false, _ => true };": "protected bool Ship.Afloat { get; }",
      "public int this[int deck, string cabin] { get { return 1; } }": "int Ship.this[int deck, string cabin] { get; }",
      "public static Ship operator >>>(Ship a, int b) => a;": "static Ship Ship.operator >>>(Ship a, int b)",
      "public static bool operator <(Ship a, Ship b) => true;": "static bool Ship.operator <(Ship a, Ship b)",
      "public static explicit operator checked List<int>(Ship a) => null;":
        "static explicit Ship.operator checked List<int>(Ship a)",
      "public event Action<int> Sunk;": "event Action<int> Ship.Sunk",
      "public event Action Raised { add { } remove { } }": "event Action Ship.Raised",
      'public const string Key = "secret";': "const string Ship.Key",
      "public unsafe delegate* unmanaged[Cdecl]<int, void> Horn;": "unsafe delegate* unmanaged<int, void> Ship.Horn",
      "public partial (int, int) Split();": "partial (int, int) Ship.Split()",
    };
    const found = await signatures(`class Ship {\n${Object.keys(members).join("\n")}\n}`);
    expect(found.slice(1)).toEqual(Object.values(members));
  });

  test("each name of a field declaration, but no private field and no local", () =>
    check(
      `public class Log {
        public Map<int, int> a = new Map<int, int>(), b,
          c = Make<A, B>(1, 2);
        int hidden;
        public void Write() { int Local() => 1; var d = 2; }
        internal int Page { get; }
      }`,
      [
        "Log",
        "Log.a",
        "Log.b",
        { name: "c", line: 3, kind: "field" },
        { name: "Write", export: "named" },
        { name: "Page", export: "internal" },
      ],
    ));

  test("routes keep their arguments, and other attributes only their names", async () => {
    const source = `[ApiController, Route("api/[controller]")] class Berths {
      [HttpGet("{id:int}" /* by id */, Name = "One")] [ProducesResponseType(200)] [Secret("hunter2")] [return: NotNull]
      public Berth Get([FromRoute] int id) => null;
      [Mvc.HttpPostAttribute($"{Root}/new")] public void Add() { } }`;
    expect(await signatures(source)).toEqual([
      '[ApiController, Route("api/[controller]")] class Berths',
      '[HttpGet("{id:int}", Name = "One"), Secret] Berth Berths.Get(int id)',
      "GET /api/Berths/{id:int} -> Get",
      '[HttpPost($"{Root}/new")] void Berths.Add()',
      "POST /api/Berths/…/new -> Add",
    ]);
  });

  test("an extension block's members belong to its class", () =>
    check(
      `public static class Lists {
        extension<T>(List<T> list) where T : class {
          public bool IsEmpty => list.Count == 0;
        }
        extension(string) { public static string Blank() => ""; }
        public static void After() { }
      }`,
      [
        { name: "Lists", endLine: 7 },
        { name: "IsEmpty", parent: "Lists", detail: "extension<T>(List<T> list)" },
        "Lists.Blank",
        "Lists.After",
      ],
    ));
});

test("among top-level statements, only functions, types and routes are symbols", () =>
  check(
    `#!/usr/bin/env dotnet
#:package Humanizer@2.*
using System; using static System.Math; global using Json = Acme.Json.Reader<int>;
using var file = Open();
using (var other = Open()) { }
var app = Build(args);
await Run(app);
if (app is null) { return; } else Stop();
app.MapGet("/", () => { return new { record = 1 }; });
static async Task Run(App app) { }
record Reply(int Code);`,
    ["GET /", { name: "Run", kind: "function", export: "internal" }, "Reply"],
    { imports: ["System", "System.Math", "Acme.Json.Reader"] },
  ));

describe("comments and literals hide their braces", () => {
  test.each([
    String.raw`"\\" + "} \" class Ghost {"`,
    String.raw`@"\" + @"""}
      #if X
      class Ghost {"`,
    `"""\n "" } class Ghost {\n """u8`,
    `""""a""" }""""`,
    `$"{{ {(a ? "}" : $"{b}")} {c,5:yyyy'//{{} {global::D.E}"`.replace("{{}", "}"),
    String.raw`$@"{a}\" + @$"""{new[] { 1 }.Length}}}"`,
    `$$"""{ {{{a}}} " {{ """}""" }} {"""`,
    `$"{a /* } */ + // }\n b}"`,
    String.raw`'}' + '"' + '\'' + '\\' + '\u007B'`,
    `/* } " */ 1 /*/ } */ // } '\n`,
    `"" + "" + @"" + $""`,
  ])("%s", (literal) =>
    check(`class A { public object B() { return ${literal}; } public int C; }`, ["A", "A.B", "A.C"]),
  );
});

describe("#if", () => {
  test("every branch that can be compiled is read", () =>
    check(
      `#define LOCAL
class A
#if NET8 && !(OLD || TINY)
  : Fast {
  public void Net8() { }
#elif OLD == true
  : Slow {
  #if DEBUG
  public void OldDebug() { }
  #endif
#else
  {
  public void Plain() { }
#endif
#if false
  it's /* not " code {
#endif
#if !LOCAL
  public void Never() { }
#endif
  public void Last() { }
}`,
      [{ name: "A", endLine: 22, signature: "class A" }, "A.Net8", "A.OldDebug", "A.Plain", "A.Last"],
    ));

  test("branches that belong together are read together", () =>
    check("#if A\nclass X {\n#endif\n#if !A\nclass Y {\n#endif\n public int Z;\n}", ["X", "Y", "Y.Z"]));

  test("a file that is sound under some symbols is not broken", () =>
    check("#if A\nclass X {\n#elif B\nclass Y {\n#endif\n public int Z;\n}", ["X", "Y", "X.Z"]));
});

describe("a syntax error is reported, and the rest is kept", () => {
  test.each([
    ["an open brace", "public void B() { if (x) { }"],
    ["an open parenthesis", "public void B() { Call(1; }"],
    ["a stray brace", "public void B() { } }"],
    ["an open string", 'public string B() { return "oops;\n }'],
    ["an open interpolation", 'public string B() { return $"oops {1};\n }'],
    ["a missing semicolon", "public int B => 1"],
    ["nonsense", "public void B() { } + 1 2;"],
    ["a lone #endif", "public void B() { }\n#endif"],
  ])("%s", (_, member) =>
    check(
      `namespace N;\nclass A {\n${member}\npublic int C { get; private set; }\n}\npublic class D { }`,
      ["A", "A.B", "A.C", "D"],
      { broken: true },
    ),
  );
});

test.each(["class A : {", "class A B-C {", "class A : B, {"])("a half-typed header keeps its members: %s", (header) =>
  check(`${header} public int M; }`, ["A", "A.M"], { broken: true }),
);
