import { rust } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";

const tester = languageTester(rust());
const edges = (map, path) => map.file(path).imports.map((edge) => edge.path);

test("signatures hold no value or body, and an impl's members belong to its type", () =>
  tester.check({
    path: "lib.rs",
    source: `use std::{fmt, io::*};
const KEY: &str = "secret";
pub enum Level { Low = 7 }
impl<'a, T> Show for &'a list::Stack<T> {
    fn show(&self) -> impl Iterator<Item = T> { fn local() {} }
}
macro_rules! say { () => { "secret" }; }
cfg_unix! {
    mod tests { fn works() {} }
}
`,
    symbols: [
      { name: "KEY", export: "internal", signature: "const KEY: &str = …" },
      { name: "Level", export: "named", signature: "pub enum Level" },
      { name: "Low", signature: "Level.Low = …" },
      { name: "show", parent: "Stack", kind: "method", signature: "fn Stack.show(&self) -> impl Iterator<Item = T>" },
      { name: "say", signature: "macro_rules! say" },
      { name: "tests", kind: "module", line: 9 },
      { name: "works", kind: "function" },
    ],
    imports: ["std::fmt", "std::io::*"],
  }));

const workspace = {
  "Cargo.toml": '[workspace]\n[workspace.dependencies]\nshop-core = { path = "core" }\n',
  "app/Cargo.toml": '[package]\nname = "app"\n[dependencies]\nshop-core.workspace = true\nserde = "1"\n',
  "core/Cargo.toml": '[package]\nname = "shop-core"\n',
  "core/src/lib.rs": 'mod cart;\n#[path = "odd/place.rs"]\npub mod util;\npub use cart::{item::*, Cart as Basket};',
  "core/src/cart.rs":
    "pub mod item;\nmod total;\npub struct Cart { pub total: u8 }\nimpl Cart { pub fn new() -> Option<Self> {} }",
  "core/src/cart/item/mod.rs": "pub struct Item;\nimpl Item { pub fn total(&self) {} }",
  "core/src/cart/total.rs": "use super::*;\nimpl Cart {\npub fn total(&self) -> u8 { self.total }\n}",
  "core/src/odd/place.rs": "pub fn round() {}",
};

test("edges follow the workspace, the module tree and re-exports", async () => {
  const map = await tester.map({
    ...workspace,
    "app/src/main.rs": `mod gone;
use shop_core::{Basket, Item};
use serde::Serialize;
fn main() { assert!(shop_core::util::round()); }`,
  });
  expect(edges(map, "app/src/main.rs")).toEqual([
    "core/src/cart.rs",
    "core/src/cart/item/mod.rs",
    "core/src/lib.rs",
    "core/src/odd/place.rs",
  ]);
  expect(map.file("app/src/main.rs")).toMatchObject({ packages: ["serde"], unresolved: ["./gone"] });
  expect(edges(map, "core/src/cart/total.rs")).toEqual(["core/src/cart.rs"]);
});

test("a test that bears a module's name does not hide it", async () => {
  const map = await tester.map({
    "src/lib.rs": "mod a; mod b; mod tests { use crate::a; fn a() {} }",
    "src/a.rs": "mod imp { pub struct A; }\npub use imp::*;",
    "src/b.rs": "use crate::a::A;",
  });
  expect(edges(map, "src/b.rs")).toEqual(["src/a.rs"]);
});

test("a glob passes on no private import", async () => {
  const map = await tester.map({
    "src/lib.rs": "mod a; mod b; mod c; pub use a::*; pub use b::*;",
    "src/a.rs": "use crate::B; use std::fmt::Error;",
    "src/b.rs": "pub struct B; pub struct Error;",
    "src/c.rs": "use crate::Error;",
  });
  expect([edges(map, "src/a.rs"), edges(map, "src/c.rs")]).toEqual([["src/b.rs"], ["src/b.rs"]]);
});

test("refs follows a renamed re-export to an impl in another file, and into macros", async () => {
  const main = `use shop_core::{Basket, Item};
fn run(boxed: Box<Basket>, all: &[Basket], item: Item) {
    let cart = Basket::new()?;
    cart.total(); ✓
    cart.total;
    boxed.total(); ✓
    for one in all { one.total(); } ✓
    assert_eq!(cart.total(), 1); ✓
    item.total();
    use_it(|one| one.total()); ?
}`;
  const { found, wanted } = await markedUses(
    { ...workspace, "app/src/main.rs": main },
    "core/src/cart/total.rs:3",
    rust(),
  );
  expect(found).toEqual(wanted);
});

test("refs finds a function by its path, through a glob and from an inline module", async () => {
  const { found, wanted } = await markedUses(
    {
      "src/lib.rs": "mod a; mod b;\nfn f() { a::round(); } ✓\nfn g(round: F) { round(); }",
      "src/a.rs":
        "pub fn round() {}\nmod tests { use super::*;\nfn t() { round(); } ✓\nfn u() { super::round(); } ✓\n}",
      "src/b.rs": "use crate::a::*;\nfn f() { round(); } ✓\nfn g() { crate::a::round(); } ✓",
    },
    "round",
    rust(),
  );
  expect(found).toEqual(wanted);
});
