import { python } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { repoWith } from "../../../support/repo.ts";

const tester = languageTester(python());
const empty = (paths) => Object.fromEntries(paths.split(" ").map((path) => [path, ""]));

/** Where each import of the last file leads. */
async function targets(others, path, source, manifests = {}) {
  const map = await tester.map({ ...empty(others), ...manifests, [path]: source });
  const describe = (to) => to.path ?? (to.to === "package" ? `package ${to.name}` : `${to.to} ${to.specifier}`);
  return (await map.resolutions()).get(path).map(describe);
}

test("an import's kind follows from where it stands", async () => {
  const source = `from typing import TYPE_CHECKING as TC
if t.TYPE_CHECKING: import type1
elif x: import static1
else: import static2
if not TYPE_CHECKING:
    import static3
else:
    import type2
if (TC and x):
    if y: import type3
if TYPE_CHECKING or x: import static4
class A:
    import static5
    def f(self):
        import lazy1; x = "import no"
        if TYPE_CHECKING: import type4
lazy import lazy2
if __name__ == "__main__": import lazy3
`;
  const [, ...imports] = (await tester.check({ path: "a.py", source })).specifiers;
  expect(imports).toHaveLength(12);
  for (const { specifier, kind } of imports)
    expect(`${specifier} ${kind}`).toBe(`${specifier} ${specifier.slice(0, -1)}`);
});

test("every spelling of an import", async () => {
  await tester.check({
    path: "a.py",
    source:
      "import a . b as c, d\nfrom.import(e,#f\n g as h)\nfrom .. i \\\n import j\nfrom importlib import*\nfrom ...import k\n",
    imports: [
      "a.b",
      "d",
      { specifier: ".", names: ["e", "g"] },
      { specifier: "..i", names: ["j"] },
      { specifier: "importlib", names: undefined, reexport: true },
      { specifier: "...", names: ["k"] },
    ],
  });
});

test("names are passed on by a package, by __all__ and by `as` the same name", async () => {
  await tester.check({
    path: "shop/__init__.py",
    source: "from os import path\nfrom .cart import Cart as Basket, _secret\nfrom shop.pay import pay\n",
    imports: [
      { names: ["path"], reexport: undefined },
      { names: ["_secret"], reexport: undefined },
      { names: ["Cart"], reexport: true, aliases: { Basket: "Cart" } },
      { names: ["pay"], reexport: true },
    ],
  });
  await tester.check({
    path: "api.py",
    source: "from a import used, listed, same as same\nimport b.c as d\n__all__ = ['listed', 'd']\n",
    imports: [{ names: ["used"] }, { names: ["listed", "same"], reexport: true }, { aliases: { d: "*" } }],
  });
});

test("a from-import is split into submodules and names", async () => {
  const map = await tester.map({
    ...empty("p/q/__init__.py p/q/m.py"),
    "p/__init__.py": "from .q import m as n, X as Y",
  });
  expect((await map.resolutions()).get("p/__init__.py")).toMatchObject([
    { path: "p/q/__init__.py", names: ["X"], reexport: true, aliases: { Y: "X" } },
    { path: "p/q/m.py", reexport: true, aliases: { n: "*" } },
  ]);
});

test.each([
  ["a package before a file of its name", "a.py a/__init__.py", "m.py", "import a", ["a/__init__.py"]],
  ["only the innermost module", "a/__init__.py a/b.py", "m.py", "import a.b", ["a/b.py"]],
  [
    "relative imports",
    "p/a.py p/q/__init__.py",
    "p/q/m.py",
    "from ..a import x\nfrom . import y",
    ["p/a.py", "p/q/__init__.py"],
  ],
  ["relative imports at the root", "a.py", "m.py", "from . import a\nfrom .. import b", ["a.py", "unresolved .."]],
  [
    "a missing module",
    "p/__init__.py",
    "p/m.py",
    "import p.gone\nfrom .lost import x",
    ["unresolved p.gone", "unresolved .lost"],
  ],
  [
    "a namespace package",
    "ns/a.py",
    "ns/m.py",
    "from ns import a\nfrom . import gone",
    ["ns/a.py", "unresolved .gone"],
  ],
  [
    "the standard library",
    "a.py",
    "m.py",
    "import os.path, imp\nfrom __future__ import x",
    ["builtin os.path", "builtin imp", "builtin __future__"],
  ],
  ["a package, by its first part", "a.py", "m.py", "from google.cloud import storage", ["package google"]],
  ["a folder named like a package", "docker/run.py", "m.py", "import docker.errors", ["package docker"]],
  [
    "no implicit relative import",
    "p/__init__.py p/json.py p/yaml.py",
    "p/m.py",
    "import json, yaml",
    ["builtin json", "package yaml"],
  ],
  ["a module named like what it wraps", "a.py", "wrap/redis.py", "import redis", ["package redis"]],
  ["a script's neighbour", "tools/util.py other/util.py", "tools/m.py", "import util", ["tools/util.py"]],
  ["the nearest of two services", "a/app/db.py b/app/db.py", "b/app/api/m.py", "from app import db", ["b/app/db.py"]],
  [
    "both a neighbour and the root's",
    "util.py tools/util.py",
    "tools/m.py",
    "import util",
    ["tools/util.py", "util.py"],
  ],
  ["the library before a neighbour", "ns/random.py", "ns/m.py", "import random", ["builtin random"]],
  [
    "a neighbour before the library, for a script",
    "ns/random.py",
    "ns/m.py",
    "import random\nif __name__ == '__main__': 0",
    ["ns/random.py"],
  ],
  ["a folder of a namespace package", "ns/sub/a.py", "m.py", "from ns import sub", ["asset ns.sub"]],
  ["a src layout", "src/a/b.py", "tests/m.py", "import a.b", ["src/a/b.py"]],
  [
    "a namespace spread over projects",
    "x/setup.py x/ns/a.py y/pyproject.toml y/src/ns/b.py",
    "m.py",
    "from ns import a, b",
    ["x/ns/a.py", "y/src/ns/b.py"],
  ],
  ["source before its stub", "a.py a.pyi b.pyi", "m.py", "import a, b", ["a.py", "b.pyi"]],
  ["a stub first, from a stub", "a.py a.pyi", "m.pyi", "import a", ["a.pyi"]],
  ["an extension module", "p/__init__.py p/fast.pyx", "m.py", "from p.fast import f", ["asset p.fast"]],
])("it resolves %s", async (_, others, path, source, expected) => {
  expect(await targets(others, path, source)).toEqual(expected);
});

test.each([
  ["pyproject.toml", '[tool.setuptools.packages.find]\nwhere = ["lib"]'],
  ["pyproject.toml", '[tool.setuptools]\npackage-dir = { "" = "lib" }'],
  ["pyproject.toml", '[tool.setuptools.package-dir]\nshop = "lib/shop"'],
  ["pyproject.toml", '[tool.poetry]\npackages = [{ include = "shop", from = "lib" }]'],
  ["pyproject.toml", '[tool.hatch.build.targets.wheel]\npackages = ["lib/shop"]'],
  ["pyproject.toml", '[tool.maturin]\npython-source = "./lib/"'],
  ["pyproject.toml", '[tool.pytest.ini_options]\npythonpath = [".", "lib"]'],
  ["setup.cfg", "[options]\npackage_dir =\n    = lib\nzip_safe = no"],
  ["setup.py", "setup(package_dir={'': 'lib'})"],
  ["pytest.ini", "[pytest]\npythonpath = . lib"],
])("%s declares a root with %j", async (name, text) => {
  const found = await targets("lib/shop/__init__.py lib/shop/cart.py", "t/m.py", "import shop.cart, shop", {
    [name]: text,
  });
  expect(found).toEqual(["lib/shop/cart.py", "lib/shop/__init__.py"]);
});

test("a manifest that cannot be read leaves the usual layouts", async () => {
  expect(await targets("x/src/a.py", "m.py", "import a, b", { "x/pyproject.toml": "[" })).toEqual([
    "x/src/a.py",
    "package b",
  ]);
});

test("declared dependencies tell a package from a look-alike, and choose among projects", async () => {
  const project = (name, ...needs) => `[project]\nname = "${name}"\ndependencies = ${JSON.stringify(needs)}`;
  const found = await targets(
    "app/ns/openai.py a/yarl.py a/core.py b/core.py",
    "app/ns/m.py",
    "import openai, yarl, core",
    {
      "app/pyproject.toml": project("app", "OpenAI>=1", "yarl[fast]", "the-core"),
      "a/pyproject.toml": project("other"),
      "b/pyproject.toml": project("the_core"),
    },
  );
  expect(found).toEqual(["package openai", "package yarl", "b/core.py"]);
});

test("a series of edits gives the same bytes as a cold run", () => {
  const repo = repoWith({
    ...empty("p/__init__.py lib/extra.py tools/json.py"),
    "p/a.py": "from . import b\n",
    "tools/run.py": "import json, extra\n",
  });
  const maps = () => repo.sh("orch generate >/dev/null && cat .orchestration/*.md");
  maps();
  for (const [edit, line] of [
    ["echo 'from p.a import x' > p/b.py", "cycle p/a.py -> p/b.py"],
    ["printf 'def f():\\n  import p.a' > p/b.py", "p/b.py imports p/a.py (lazy)"],
    ["echo 'if __name__ == \"__main__\": 0' >> tools/run.py", "tools/run.py imports tools/json.py"],
    ["echo '[tool.pdm.build]' > pyproject.toml", "tools/run.py packages extra"],
    ["echo 'package-dir = \"lib\"' >> pyproject.toml", "tools/run.py imports lib/extra.py"],
    ["git mv p/a.py p/c.py", "p/b.py unresolved p.a"],
  ]) {
    repo.sh(edit);
    const warm = maps();
    expect(warm).toContain(line);
    repo.sh("rm -r .git/orchestration .orchestration");
    expect(maps()).toBe(warm);
  }
});
