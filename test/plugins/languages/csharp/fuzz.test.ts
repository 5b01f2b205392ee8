import fc from "fast-check";
import { expect, test } from "vitest";
import { extract } from "../../../../plugins/languages/csharp/extract/extract.ts";
import { project, tester } from "./support.ts";

const options = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) };

/** Spaces separate its tokens. `TEXT` stands for a string. */
const SAMPLE =
  `using A . B ; using C = D < E > ; namespace N { [ Tag ( TEXT ) ] public partial class K < T > ( int a ) : L ( TEXT ) ,
  I where T : new ( ) { public const string S = TEXT , U = TEXT ; public ( int x , T y ) M < V > ( this V v , string s = TEXT ) {
  var z = v . Go ( TEXT , ( p , q ) => p < q ) ; return z switch { W w => 1 } ; } public int this [ int i ] => 1 ;
  public static K operator + ( K a ) => a ; public event E F ; int P { get ; set ; } = 1 ; extension ( T t ) { public int X => 1 ; }
  enum G { H , J } } public record R ( int A ) ; delegate void Q ( ) ; }`.split(/\s+/);

const junk = fc
  .array(fc.constantFrom("{", "}", "(", "class Ghost ", ";", "'", "//", "/* ", "#if X", "$", "@", " "), {
    maxLength: 5,
  })
  .map((parts) => parts.join(""));
const gap = fc.oneof(
  fc.constantFrom(" ", "\n\n", "\t", "\u00a0"),
  junk.map((text) => ` // ${text}"\n`),
  junk.map((text) => ` /* ${text}"\n */`),
  junk.map((text) => `\n#region ${text}"\n`),
);
const literal = junk.chain((text) => {
  const escaped = text.replace(/[{}]/g, "$&$&");
  return fc.constantFrom(
    `"${text}\\""`,
    `@"${text}""\n\\"`,
    `"""\n${text}"\n"""`,
    `$"${escaped}{a}"`,
    `$@"{(b ? "${text}" : c)}${escaped}"`,
  );
});

test("comments, strings and blank lines never change the symbols", () => {
  const shape = (source) => {
    const { symbols, problems } = extract(source);
    return [
      problems,
      symbols.map(({ name, parent, kind, signature }) => [name, parent, kind, signature.replaceAll(" ", "")]),
    ];
  };
  const plain = shape(SAMPLE.join(" ").replaceAll("TEXT", '""'));
  expect(plain[0]).toEqual([]);
  expect(plain[1]).toHaveLength(14);
  const tokens = fc.tuple(...SAMPLE.map((token) => fc.tuple(token === "TEXT" ? literal : fc.constant(token), gap)));
  fc.assert(
    fc.property(tokens, (parts) => void expect(shape(parts.flat().join(""))).toEqual(plain)),
    { ...options, numRuns: options.numRuns / 3 },
  );
});

test("scrambled source is mapped, with lines that exist", async () => {
  const piece = fc.constantFrom(
    ...SAMPLE,
    '"',
    '"""',
    '$"',
    '$$"""',
    '@"',
    "'",
    "/*",
    "\\",
    "\n#if A\n",
    "\n#else\n",
    "\n#endif\n",
    "::",
    "~",
    "@",
    "?",
    "*",
    "`",
    "global",
    "\n",
    "§",
  );
  const change = fc.tuple(fc.nat(SAMPLE.length), fc.nat(8), fc.array(piece, { maxLength: 4 }));
  const scrambled = fc
    .array(change, { maxLength: 10 })
    .map((changes) =>
      changes.reduce((tokens, [at, count, added]) => tokens.toSpliced(at, count, ...added), SAMPLE).join(" "),
    );
  await fc.assert(
    fc.asyncProperty(scrambled, async (source) => {
      const map = await tester.map({ "A.cs": source, "B.cs": SAMPLE.join(" ") });
      const lines = source.split("\n").length;
      for (const { endLine } of map.file("A.cs").symbols) expect(endLine).toBeLessThanOrEqual(lines);
    }),
    options,
  );
});

const COUNT = 40_000;
const inBody = (code) => `class A { void M() { ${code} } }`;
const numbered = (make, count = COUNT) => Array.from({ length: count }, (_, at) => make(at)).join("");

// Each is large enough that quadratic time would run into the test's time limit, and recursion out of stack.
test.each([
  ["open parentheses", inBody("(\n".repeat(COUNT))],
  ["nested calls", inBody(`${"a.F(\n".repeat(COUNT)}${")".repeat(COUNT)}`)],
  ["nested type arguments", inBody(`${"A<\n".repeat(COUNT)}${">".repeat(COUNT)} x;`)],
  ["nested interpolations", inBody(`${'$"{\n'.repeat(COUNT)}${'}"'.repeat(COUNT)}`)],
  ["a long name", inBody(`${"A.\n".repeat(COUNT)}B();`)],
  ["a long member name", `class A { int ${"A.\n".repeat(COUNT)}B; }`],
  ["attribute lists", "[A]\n".repeat(COUNT)],
  ["modifiers", `class A { ${"public\n".repeat(COUNT)} }`],
  ["members without ends", `class A { ${"int a =\n".repeat(COUNT)} }`],
  ["members with open bodies", `class A { ${"public void M() {\n".repeat(COUNT)}`],
  ["types without bodies", "class A\n".repeat(COUNT)],
  ["open constraints", "class A where T\n".repeat(COUNT)],
  ["fields of a long type", `class A { public (${"int,\n".repeat(COUNT)}int) ${numbered((at) => `a${at},\n`)} z; }`],
  ["type parameters", `class A<${numbered((at) => `T${at},\n`)}U> { ${numbered((at) => `B${at} b;\n`)} }`],
  ["an alias of a long tuple", `using A = (${"B,\n".repeat(COUNT)}B);`],
  ["dollars and quotes", `${"$".repeat(COUNT * 4)}${"\n".repeat(COUNT)}${'"'.repeat(COUNT * 4)}`],
  ["nested #if", numbered((at) => `#if A${at}\n`, COUNT / 4)],
  ["#elif", `#if A\n${numbered((at) => `#elif A${at}\n`, COUNT / 4)}#endif`],
  ["a long condition", `#if ${"!(".repeat(COUNT)}\n#endif${"\n".repeat(COUNT)}`],
  ["a long line of descent", numbered((at) => `class C${at} : C${at + 1} { C0 c; }\n`, COUNT / 20)],
])("%s", async (_, source) => {
  expect((await tester.map({ "A.cs": source })).file("A.cs")).toBeDefined();
});

test.each(["class A {\n", "namespace A {\n", "namespace A;\n"])("%j nested too deeply is skipped", async (opening) => {
  const { skipped } = await tester.map({ "A.cs": opening.repeat(COUNT) });
  expect(skipped).toEqual([{ path: "A.cs", reason: "its declarations nest more than 100 deep" }]);
});

test.each([`class ${"A".repeat(1025)} { }`, `namespace ${`${"A".repeat(600)}.`.repeat(2)}B;`])(
  "a name too long to compile is skipped: %#",
  (source) => {
    expect(extract(source)).toEqual({ skip: "a name in it is longer than 1024 characters" });
  },
);

test("a hostile project file costs nothing", async () => {
  const doubling = numbered((at) => `<P${at + 1}>$(P${at})$(P${at})</P${at + 1}>`, 100);
  const csproj = `<PropertyGroup>${doubling}</PropertyGroup><Import Project="a.csproj" />${project('<Compile Include="$(P100)" /><Compile Include="../../[*" />')}${"<a ".repeat(COUNT)}${"<!--".repeat(COUNT)}`;
  const map = await tester.map({ "a.csproj": csproj, "A.cs": "class A : B { }", "B.cs": "class B { }" });
  expect(map.file("A.cs").imports).toHaveLength(1);
});
