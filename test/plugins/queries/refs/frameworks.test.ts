import { go, java, rust } from "orchestration-kit/plugins";
import { expect, test } from "vitest";
import { markedUses, projectOf } from "../../../support/query.ts";

const DECK = `package deck
type Player interface{ Play(from, to int) error }
type Deck interface {
  Player
  Rewind()
}
type Motor struct{}
func (Motor) Rewind() {}
type Tape struct{ Motor }
func (Tape) Play(a int, b int) error { return nil }
type Film struct{}
func (Film) Rewind() {}
func (Film) Play(title string) error { return nil }
func (Film) Cut[T any](at T) { _ = new(1 + 2) }
func Again(d Deck, f Film) {
`;
const deck = (body) => ({ "go.mod": "module deck\n", "deck.go": `${DECK}${body}\n}\n` });
const cargo = (source) => ({ "Cargo.toml": '[package]\nname = "a"\n', "src/lib.rs": source });

test.each([
  ["Go: a promoted method serves an interface", "Motor.Rewind", deck("d.Rewind() ✓\nf.Rewind()")],
  ["Go: half an interface is not that interface", "Film.Rewind", deck("d.Rewind()\nf.Rewind() ✓")],
  ["Go: signatures must agree", "Film.Play", deck('d.Play(1, 2)\nf.Play("a") ✓')],
  ["Go: a generic method", "Film.Cut", deck("f.Cut(1) ✓")],
  ["Go: another language's member is no candidate", "Film.Cut", { ...deck(""), "a.ts": "any.Cut();" }],
  [
    "Java: a field is used through Lombok's accessors",
    "Parcel.weight",
    {
      "Parcel.java": "import lombok.Data;\n@Data class Parcel {\n  int weight;\n  boolean open;\n}",
      "Use.java": "class Use { void f(Parcel p) {\np.setWeight(1); ✓\np.getWeight(); ✓\np.isOpen();\n} }",
    },
  ],
  [
    "Java: an overload that is picked by its line",
    "A.java:3",
    { "A.java": "class A {\nvoid go() {}\nvoid go(int a) {}\nvoid f() {\ngo();\ngo(1); ✓\n} }" },
  ],
  [
    "Java: a record's component implements a method",
    "Song.title",
    {
      "A.java":
        "interface T { String title(); }\nrecord Song(String title) implements T {}\nclass U { void f(T t) {\nt.title(); ✓\n} }",
    },
  ],
  [
    "Java: a case names an enum's constant",
    "Level.LOW",
    { "Level.java": "enum Level { LOW }", "U.java": "class U { void f(Level l) { switch (l) {\ncase LOW: ✓\n} } }" },
  ],
  [
    "Go: a vendored package",
    "Sum",
    {
      "go.mod": "module a\nrequire x.org/m v1.0.0\n",
      "vendor/x.org/m/m.go": "package m\nfunc Sum() {}",
      "a.go": 'package a\nimport "x.org/m"\nvar s = m.Sum() ✓',
    },
  ],
  [
    "Rust: a patched crate",
    "sum",
    {
      "Cargo.toml": '[package]\nname = "a"\n[dependencies]\nm = "1"\n[patch.crates-io]\nm = { path = "m" }\n',
      "m/Cargo.toml": '[package]\nname = "m"\n',
      "m/src/lib.rs": "pub fn sum() {}",
      "src/lib.rs": "fn f() { m::sum() } ✓",
    },
  ],
  [
    "Rust: a call means no field",
    "S.end",
    cargo("struct S { end: u8 }\nfn f() {\ng(|s| s.end); ?\ng(|s| s.end());\n}"),
  ],
  [
    "Rust: a part of a library's type",
    "Range.of",
    cargo("use std::ops::Range;\nimpl T for Range { fn of() {} }\nfn f() {\nRange::of(); ?\n}"),
  ],
  ["Rust: a format string", "HI", cargo('const HI: u8 = 1;\nfn f() {\nprintln!("{HI:?}"); ✓\nprintln!("{{HI}}");\n}')],
  ["Rust: serde's strings", "port", cargo('fn port() {}\nstruct S {\n#[serde(default = "port")] ✓\na: u8 }')],
  [
    "Rust: names that patterns bind",
    "A.run",
    cargo(`struct A; struct B;
impl A { fn run(&self) {} }
impl B { fn run(&self) {} }
enum E { One(B, A), Two { a: A } }
fn f(e: E, o: Option<A>) {
match e {
E::One(b, _) => b.run(),
E::One(_, a) => a.run(), ✓
E::Two { a } => a.run(), ✓
}
if let Some(a) = o { a.run() } ✓
}`),
  ],
  [
    "Angular's inject",
    "A.load",
    {
      "a.ts":
        'import { inject } from "@angular/core";\nclass A { load() {} }\nclass B { load() {} }\ninject(A).load(); ✓\ninject(B).load();',
    },
  ],
  [
    "a tRPC procedure",
    "repot",
    {
      "s.ts":
        'import { initTRPC } from "@trpc/server";\nconst t = initTRPC.create();\nexport const app = t.router({\n  repot: t.procedure.mutation(() => 1),\n});',
      "c.ts":
        'import { createTRPCClient } from "@trpc/client";\nimport { app } from "./s";\ncreateTRPCClient<typeof app>().repot.mutate(); ✓',
    },
  ],
  [
    "Flow",
    "round",
    {
      "a.js":
        "// @flow\nfunction round() {}\ntype R = {| +a: ?string, ...B |};\nfunction f(r: {| a: ?R |}) {\nround((r: any), (r.a: R)); ✓\n}",
    },
  ],
  [
    "a Svelte snippet's parameter",
    "T.sum",
    {
      "a.svelte":
        '<script lang="ts">\nclass T { sum = 0 }\n</script>\n{#snippet line(n, t: T)}\n{const x = t.sum} ✓\n{/snippet}',
    },
  ],
])("%s", async (_, target, files) => {
  const { found, wanted } = await markedUses(files, target, go(), java(), rust());
  expect(found).toEqual(wanted);
});

test("the subtypes of a Go interface are the types that have all its methods", async () => {
  const { data } = await (await projectOf(deck(""), go())).run("refs", { targets: ["Player"] });
  expect(data.subtypes.map(({ name }) => name).sort()).toEqual(["Deck", "Tape"]);
});

test("the subtypes of a Rust trait are the types with an impl of it", async () => {
  const source = "trait Run {}\nstruct A;\nstruct B;\nimpl Run for A {}\nimpl B {}";
  const { data } = await (await projectOf(cargo(source), rust())).run("refs", { targets: ["Run"] });
  expect(data.subtypes.map(({ name }) => name)).toEqual(["A"]);
});

test("Rust's inline tests are tests", async () => {
  const source =
    "pub fn grams() {}\nfn f() { grams() }\n#[cfg(test)]\nmod tests {\n#[test]\nfn g() { super::grams() }\n}";
  const project = await projectOf(cargo(source), rust());
  const { references } = (await project.run("refs", { targets: ["grams"] })).data;
  expect(references.map((use) => use.test)).toEqual([false, true]);
  expect((await project.run("impact", { targets: ["grams"] })).data.shortlist).toEqual(["src/lib.rs"]);
});

test("context lists the callers of a name that many types have, and the implementers of a plainly named interface", async () => {
  const types = [1, 2, 3, 4, 5].map((n) => [
    `t${n}.go`,
    `package a\ntype T${n} struct{}\nfunc (T${n}) CreateMemo() {}\n`,
  ]);
  const driver = "package a\ntype Driver interface{ CreateMemo() }\nfunc save(d Driver) {\n  d.CreateMemo()\n}\n";
  const project = await projectOf({ ...Object.fromEntries(types), "go.mod": "module a\n", "a.go": driver }, go());
  const ask = async (question) => (await project.run("context", { words: question.split(" ") })).text();
  expect(await ask("who calls CreateMemo")).toMatch(/All uses of CreateMemo .*\na\.go:4 in save/);
  expect(await ask("what implements the store Driver interface")).toContain("Subtypes of Driver (5)");
});

test("a use behind a long chain of barrels is certain", async () => {
  const chain = Array.from({ length: 150 }, (_, n) => [
    `m${String(n + 1).padStart(3, "0")}.ts`,
    `export * from "./m${String(n).padStart(3, "0")}";\nimport { go } from "./m${String(n).padStart(3, "0")}";\ngo(); ✓`,
  ]);
  const { found, wanted } = await markedUses(
    { "m000.ts": "export function go() {}", ...Object.fromEntries(chain) },
    "go",
  );
  expect(found).toEqual(wanted);
});

test("context lists the subtypes of each type of a name, and names those that it has no room for", async () => {
  const files = [1, 2, 3, 4].map((n) => [
    `m${n}.ts`,
    `export interface Sink {}\nexport class S${n} implements Sink {}\n`,
  ]);
  const project = await projectOf(Object.fromEntries(files));
  const text = (await project.run("context", { words: "what implements the log Sink".split(" ") })).text();
  expect(text).toContain("Subtypes of m1.ts:Sink (1):\nS1 m1.ts:2");
  expect(text).toContain("Subtypes of m3.ts:Sink (1):\nS3 m3.ts:2");
  expect(text).toContain("not looked up for: Sink m4.ts:1");
});
