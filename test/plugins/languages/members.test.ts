import { compaction, csharp, go, javascript, python, react, rust } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";

const tester = languageTester(javascript(), react(), python(), csharp(), go(), rust(), compaction());

test.each([
  ["a.ts", "interface A {\n  b: 1;\n  c(): void;\n  [key: string]: 1;\n}", "A A.b A.c"],
  ["a.ts", "type A = B & Readonly<{ b: { deep: 1 } }> & { c?: 1 };\nenum E { X = 1 }", "A A.b A.c E E.X"],
  ["a.ts", "export const a = { b: 1, c() { const local = 1; }, d: { e() {} }, f, 'g h': 1 };", "a a.b a.c a.d d.e"],
  ["a.ts", "const hidden = { b() {} };\nconst a = Object.freeze({ b: 1 });\nexport { a };", "hidden a a.b"],
  [
    "a.ts",
    "export const use = create<S>()(persist((set) => ({ b: [], c: () => set() }), { name: 1 }));",
    "use use.b use.c",
  ],
  ["a.js", "export const use = defineStore('s', { state: () => ({ b: 1 }), actions: { c() {} } });", "use use.b use.c"],
  [
    "a.js",
    "export const use = defineStore('s', () => { function b() {} const local = 1; return { b }; });",
    "use use.b",
  ],
  ["a.js", "define(['x'], function (x) { var local = 1; function a() {} return { a: a, b() {} }; });", "a b"],
  ["a.js", "(function (root, make) { root.A = make(); })(this, function () { class A {} return A; });", "A"],
  ["a.js", "(async () => { function local() {} })();", ""],
  [
    "a.py",
    "class A:\n  b = 1\n  def __init__(self):\n    self.b = self.c = 1\n    if x:\n      self.d: int = 1\n    self.d, self.e = x\n" +
      "    self._f = self.g.h = local = 1\n    def inner(self):\n      self.i = 1\n  def other(self):\n    self.j = 1\n",
    "A A.b A.__init__ A.c A.d A.e A.other",
  ],
])("the members in %s: %j", async (path, source, names) => {
  await tester.check({ path, source, symbols: names.split(" ").filter(Boolean) });
});

test("a member that its type's signature lists gets no second line", async () => {
  const file = await tester.check({ path: "a.ts", source: "export interface A { zen: boolean }" });
  expect(Buffer.from(file.keptBytes("compaction")).toString()).toBe("a.ts:1 export interface A { zen: boolean }\n");
});

test.each([
  [
    "a.ts",
    'import "https://me:SECRET@host/a.js?SECRET"; import "./a?key=SECRET"; import "data:text/javascript,SECRET";',
  ],
  ["a.ts", 'import "https://me:SECRET/SECRET@host/a.js"; import "https://me:SECRET#SECRET@host/b.js";'],
  ["a.ts", 'class A { get b(): "SECRET" { return x } } const c = { get d(): "SECRET" { return x } };'],
  ["a.ts", 'const a: "SECRET" | "b" = x, b = x as { c: ["SECRET"] }; let c: `SECRET` | undefined;'],
  ["a.ts", 'class A { static b: "SECRET" = x; @Key("SECRET") c(@Get("/a?key=SECRET") d: "SECRET" = x) {} }'],
  ["a.ts", '@Get("https://me:SECRET@host") class A { b: import("https://me:SECRET@host/a").B }'],
  ["a.py", 'A: Final[Literal["SECRET", "b"]] = x\nb: Annotated[str, "SECRET"]\ndef c(d: Literal["SECRET"] = x): pass'],
  ["a.py", '@hook("/SECRET")\n@cache.get("SECRET")\n@app.get("/a?key=SECRET")\n@all["SECRET"]()\ndef a(): pass'],
  ["a.cs", 'class A { [HttpHeader("SECRET"), Get("/a?key=SECRET"), Post("https://SECRET@host")] public void B() {} }'],
  [
    "a.cs",
    '[Table("t", Connection = "Password=SECRET"), Authorize(key: "SECRET"), Function("f", "SECRET")] class A {}',
  ],
  ["a.ts", 'const a: Record<string, "SECRET"> = x; class B { static readonly c: "SECRET" | "d" = x }'],
  ["a.go", 'package a\nvar A [len("SECRET")]byte\nvar B [len(`SECRET`)]byte\n'],
  ["a.rs", 'static A: [u8; b"SECRET".len()] = x; type B = key!(r"SECRET"); fn c() -> D<{ "SECRET".len() }> {}'],
])("no secret leaves %s: %j", async (path, source) => {
  const { symbols, specifiers } = await tester.check({ path, source });
  expect(symbols.length + specifiers.length).toBeGreaterThan(0);
  expect(JSON.stringify([symbols, specifiers])).not.toContain("SECRET");
});

test("an `@` after an address's port is no credential", async () => {
  const imports = ["https://host:8080/@scope/a@1/b.js", "https://host/c@2", "http://[::1]/@d"];
  await tester.check({ path: "a.ts", source: imports.map((address) => `import "${address}";`).join(""), imports });
});

test("a boolean is no secret", async () => {
  const source = 'let a: B["c"] extends true ? D : E';
  expect((await tester.check({ path: "a.ts", source })).symbols[0].signature).toBe(source);
});

test("a choice of literals and a property's name are no secrets", async () => {
  const { symbols } = await tester.check({
    path: "a.ts",
    source: 'let a: "on" | "off"; const b: Pick<C["d"], "e"> = x;',
  });
  expect(symbols.map(({ signature }) => signature)).toEqual(['let a: "on" | "off"', 'const b: Pick<C["d"], "e">']);
});

test.each([
  ["a.rs", 'pub extern "C" fn a(b: extern "C" fn()) {}', 'pub extern "C" fn a(b: extern "C" fn())'],
  [
    "a.cs",
    '[Authorize(Roles = "Admin"), Route(template: "a"), AcceptVerbs("GET", "PUT")] class A {}',
    '[Authorize(Roles = "Admin"), Route(template: "a"), AcceptVerbs("GET", "PUT")]',
  ],
])("a string that is a name stays in %s", async (path, source, shown) => {
  expect((await tester.check({ path, source })).symbols.map(({ signature }) => signature).join()).toContain(shown);
});

test.each([
  ["a.svelte", '<script lang="ts">export let key: "SECRET" = "SECRET", size: "s" | "m" = "s";</script>'],
  ["a.vue", '<script setup lang="ts">withDefaults(defineProps<{ key?: "SECRET"; size?: "s" | "m" }>(), {});</script>'],
])("a prop of %s shows a choice of literals, and no single one", async (path, source) => {
  const [component] = (await tester.map({ [path]: source })).file(path).symbols;
  expect(component.signature).toBe('export default A({ key?: …; size?: "s" | "m" })');
});

test("an AMD module imports what it lists", async () => {
  const source = 'define("name", ["require", "./ruler", "text!./a.html", "jquery"], function () {});';
  await tester.check({ path: "a.js", source, imports: ["./ruler", "jquery"] });
});
