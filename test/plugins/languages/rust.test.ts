import { rust } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";
import { repoWith } from "../../support/repo.ts";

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

test("the items in well-known macros are mapped, on their own lines", async () => {
  const map = await tester.map({
    "src/lib.rs": `cfg_if::cfg_if! {
    if #[cfg(any(unix, feature = "}"))] {
        mod unix; // }
        pub use unix::*;
    } else { cfg_if! { if #[cfg(a)] { fn hidden() {} } }
        mod other;
    }
}
lazy_static! {
    pub static ref KEY: String = "secret".into();
}
thread_local!(static DEPTH: Cell<char> = Cell::new('}'));
bitflags! {
    pub struct Mode: u8 {
        const READ = 1;
    }
}
fn size() -> u8 {
    cfg_if! { if #[cfg(unix)] { 1 } else { 2 } }
}
cfg_aliases! { wasm: { target_arch = "wasm32" } }
mod user;`,
    "src/unix.rs": "pub struct Handle;",
    "src/other.rs": "",
    "src/user.rs": "use crate::Handle;",
  });
  const { symbols, problems } = map.file("src/lib.rs");
  expect(problems).toEqual([]);
  expect(symbols.map(({ line, signature }) => `${line} ${signature}`)).toEqual([
    "10 pub static KEY: String = …",
    "12 static DEPTH: Cell<char> = …",
    "14 pub struct Mode",
    "15 const Mode.READ: Self = …",
    "18 fn size() -> u8",
  ]);
  expect(edges(map, "src/lib.rs")).toEqual(["src/other.rs", "src/unix.rs", "src/user.rs"]);
  expect(edges(map, "src/user.rs")).toEqual(["src/unix.rs"]);
});

test.each([
  ["mod r#type;", ["src/type.rs"]],
  ["mod a;", ["src/a.rs"]],
  ['#[path = "type.rs"]\n/// Why.\nmod a;', ["src/type.rs"]],
  ['#[cfg_attr(unix, path = "type.rs")]\nmod a;', ["src/a.rs", "src/type.rs"]],
  ['#[cfg_attr(unix, path = "a.rs")]\n#[cfg_attr(not(unix), path = "type.rs")]\nmod sys;', ["src/a.rs", "src/type.rs"]],
  ['include!("a.rs");\ninclude!(concat!(env!("OUT_DIR"), "/made.rs"));', ["src/a.rs"]],
])("the file of %s", async (source, wanted) => {
  const map = await tester.map({ "src/lib.rs": source, "src/a.rs": "", "src/type.rs": "", "src/lib/a.rs": "" });
  expect([edges(map, "src/lib.rs"), map.file("src/lib.rs").unresolved]).toEqual([wanted, []]);
});

test("what an included file declares is found in its includer", async () => {
  const map = await tester.map({
    "src/lib.rs": 'include!("table.rs"); mod a;',
    "src/table.rs": "pub struct Row;",
    "src/a.rs": "use crate::Row;",
  });
  expect(edges(map, "src/a.rs")).toEqual(["src/table.rs"]);
});

test.each([
  ["feature! {\n#![unix]\nmod a;\nwrap! { pub fn f() {} }\n}", ["f"], ["src/a.rs"]],
  ["libc_bitflags! {\n  pub struct Mode: c_int { S_IRWXU; }\n}", ["Mode"], []],
  ["fn f() {\nquote! { mod a; }\n}", ["f"], []],
  ["proptest! {\n  fn holds(n in 0..9) {}\n}\ncfg_unix! { mod a; }\nfn f() {}", ["f"], ["src/a.rs"]],
  ["fn f() -> P {\n  cfg_if! { if #[cfg(a)] { P { x } } else { go(); P { y } z } }\n}", ["f"], []],
])("a macro is unwrapped only where it holds plain items: %s", async (source, names, wanted) => {
  const map = await tester.map({ "src/lib.rs": source, "src/a.rs": "" });
  const { symbols, problems } = map.file("src/lib.rs");
  expect([symbols.map(({ name }) => name), edges(map, "src/lib.rs"), problems]).toEqual([names, wanted, []]);
});

test("after each edit, the links are those of a fresh run", () => {
  const repo = repoWith({
    "src/lib.rs": "mod a; mod b; mod c; mod user; pub use c::Thing as Other;",
    "src/a.rs": "",
    "src/b.rs": "pub struct Thing;",
    "src/c.rs": "pub use crate::a::*;",
    "src/user.rs": "fn f(_: crate::Other) {}",
  });
  const edgesAfter = (path, text) => {
    repo.sh(`echo '${text}' > ${path}`);
    const { files } = JSON.parse(repo.sh("orch export"));
    return files.find((file) => file.path === "src/user.rs").imports.map((edge) => edge.path);
  };
  expect(edgesAfter("src/a.rs", "fn idle() {}")).toEqual(["src/c.rs"]);
  expect(edgesAfter("src/a.rs", "pub struct Thing;")).toEqual(["src/a.rs", "src/lib.rs"]);
  expect(edgesAfter("src/a.rs", "pub use crate::b::Thing;")).toEqual(["src/b.rs", "src/lib.rs"]);
  expect(edgesAfter("src/c.rs", "")).toEqual(["src/c.rs"]);
});
