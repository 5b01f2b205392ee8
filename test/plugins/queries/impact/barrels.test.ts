import fc from "fast-check";
import { csharp, javascript, python } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { describe, expect, test } from "vitest";
import { answer } from "../../../../plugins/queries/impact/answer.ts";

const tester = languageTester(javascript(), python(), csharp());

/** Each dependent as `DISTANCE HOW`, by path. */
async function impact(files, target) {
  const map = await tester.map(files);
  const context = { cwd: "/repo", project: { root: "/repo", map: async () => map } };
  const { dependents } = await answer({ targets: [target] }, context);
  return Object.fromEntries(dependents.map(({ path, distance, how }) => [path, `${distance} ${how}`]));
}

describe("JavaScript", () => {
  const FILES = {
    "lib/a.ts": "export const a = 1;\nexport default function main() {}\n",
    "lib/b.ts": "export const b = 1;\n",
    "lib/index.ts":
      'export * from "./a";\nexport { b as renamed } from "./b";\nexport { default as Main } from "./a";\n',
    "index.ts": 'export * from "./lib";\nexport * as bees from "./lib/b";\nexport const own = 1;\n',
    "takesA.ts": 'import { a } from "./index";\nexport const x = a;\n',
    "takesMain.ts": 'import { Main } from "./index";\n',
    "takesB.ts": 'import { renamed } from "./index";\n',
    "takesBees.ts": 'import { bees } from "./index";\nbees.b;\n',
    "takesOwn.ts": 'import { own } from "./index";\n',
    "takesAll.ts": 'import * as all from "./index";\nall.renamed;\n',
    "far.ts": 'import type { x } from "./takesA";\n',
  };

  test("sees through stars, renames and namespaces", async () => {
    expect(await impact(FILES, "lib/a.ts")).toEqual({
      "takesA.ts": "1 uses",
      "takesMain.ts": "1 uses",
      "far.ts": "2 uses",
      "takesAll.ts": "1 may-use",
      "lib/index.ts": "1 re-exports",
      "index.ts": "1 re-exports",
    });
    expect(await impact(FILES, "lib/b.ts")).toEqual({
      "takesB.ts": "1 uses",
      "takesBees.ts": "1 uses",
      "takesAll.ts": "1 uses",
      "lib/index.ts": "1 re-exports",
      "index.ts": "1 re-exports",
    });
  });

  test("a change to a barrel reaches those who go through it", async () => {
    const found = await impact(FILES, "lib/index.ts");
    expect(found).toMatchObject({ "takesA.ts": "1 uses", "takesB.ts": "1 uses" });
    expect(found).not.toHaveProperty(["takesOwn.ts"]);
  });

  test("a symbol has only its own users, under whatever name", async () => {
    const found = await impact(FILES, "main");
    expect(found["takesMain.ts"]).toBe("1 uses");
    expect(found).not.toHaveProperty(["takesA.ts"]);
  });

  test("a symbol reaches others through its neighbours in the file", async () => {
    const files = {
      "a.ts": "function core() {}\nexport function wraps() {\n  core();\n}\nexport function apart() {}\n",
      "one.ts": 'import { wraps } from "./a";',
      "two.ts": 'import { apart } from "./a";',
    };
    expect(await impact(files, "core")).toEqual({ "one.ts": "2 uses" });
    const registers = { ...files, "a.ts": `${files["a.ts"]}hooks.push(core);\n` };
    expect(await impact(registers, "core")).toEqual({ "one.ts": "2 uses", "two.ts": "2 may-use" });
  });

  test("follows a default that nobody names, CommonJS, and barrels that import each other", async () => {
    const files = {
      "page/Page.js": "export default function Page() {}",
      "page/index.js": 'export { default } from "./Page";\nexport * from "../loop";',
      "loop.js": 'export * from "./page";',
      "routes.js": 'lazy(() => import("./page"));',
      "impl.cjs": "exports.run = function () {};",
      "front.cjs": 'module.exports = require("./impl.cjs");',
      "user.cjs": 'const { run } = require("./front.cjs");',
    };
    expect((await impact(files, "page/Page.js"))["routes.js"]).toBe("1 uses");
    expect((await impact(files, "impl.cjs"))["user.cjs"]).toBe("1 uses");
  });

  test("a name that nobody declares could come from any star", async () => {
    const files = { "a.ts": "", "index.ts": 'export * from "./a";', "user.ts": 'import { gone } from "./index";' };
    expect((await impact(files, "a.ts"))["user.ts"]).toBe("1 may-use");
  });

  test("finds exactly the files whose values would change, in any web of re-exports", async () => {
    const link = fc.record({ to: fc.nat(), pick: fc.nat(), how: fc.constantFrom("use", "star", "named", "rename") });
    const property = fc.asyncProperty(fc.array(fc.array(link, { maxLength: 3 }), { maxLength: 8 }), async (specs) => {
      // For each module, whether each name that it gives out depends on m0.
      const modules = [new Map([["v0", true]])];
      const files = { "m0.js": "export const v0 = 1;" };
      const expected = [];
      for (const links of specs) {
        const id = modules.length;
        const gives = new Map([[`v${id}`, false]]);
        const lines = links.map(({ to, pick, how }, at) => {
          const offered = [...modules[to % id]];
          const [name, isHit] = offered[pick % offered.length];
          const from = `from "./m${to % id}";`;
          if (how === "use" && isHit) gives.set(`v${id}`, true);
          if (how === "use") return `import { ${name} as l${at} } ${from}`;
          const given = how === "named" && !gives.has(name) ? name : `r${id}_${at}`;
          for (const [key, value] of how === "star" ? offered : [[given, isHit]]) gives.set(key, value);
          return how === "star"
            ? `export * ${from}`
            : `export { ${name} as ${given} } ${from}`.replace(`${name} as ${name} `, `${name} `);
        });
        files[`m${id}.js`] = [...lines, `export const v${id} = 1;`].join("\n");
        if (gives.get(`v${id}`)) expected.push(`m${id}.js`);
        modules.push(gives);
      }
      const found = await impact(files, "m0.js");
      for (const [path, text] of Object.entries(files)) if (text.includes("./m0")) expect(found).toHaveProperty([path]);
      expect(
        Object.keys(found)
          .filter((path) => found[path].endsWith(" uses"))
          .sort(),
      ).toEqual(expected);
    });
    await fc.assert(property, { numRuns: 300 });
  });
});

describe("Python", () => {
  const FILES = {
    "pkg/__init__.py": "from .a import A\nfrom .b import *\nfrom . import c\n\ndef make():\n    return A()\n",
    "pkg/a.py": "class A:\n    def run(self): pass\n",
    "pkg/b.py": "class B: pass\n",
    "pkg/c.py": "class C: pass\n",
    "takes_a.py": "from pkg import A\nA().run()\n",
    "takes_b.py": "from pkg import B as Other\n",
    "takes_make.py": "from pkg import make\n",
    "whole.py": "import pkg\npkg.c.C()\n",
    "star.py": "from pkg import *\nB()\n",
    "second_hand.py": "from takes_a import A\n",
  };

  test("sees through __init__.py, which may also use what it passes on", async () => {
    expect(await impact(FILES, "pkg/a.py")).toEqual({
      "pkg/__init__.py": "1 uses",
      "takes_a.py": "1 uses",
      "second_hand.py": "1 uses",
      "takes_make.py": "2 uses",
      "whole.py": "2 uses",
      "star.py": "1 re-exports",
    });
    expect(await impact(FILES, "pkg/b.py")).toEqual({
      "takes_b.py": "1 uses",
      "star.py": "1 uses",
      "whole.py": "1 may-use",
      "pkg/__init__.py": "1 re-exports",
    });
    expect((await impact(FILES, "C"))["whole.py"]).toBe("1 uses");
  });

  test("a member's direct users are those that call it", async () => {
    expect(await impact(FILES, "A.run")).toEqual({ "takes_a.py": "1 uses", "second_hand.py": "2 may-use" });
  });
});

test("C#: a type, and an extension method", async () => {
  const files = {
    "Two.cs":
      "namespace N;\npublic class One<T> { }\npublic static class Ext\n{\n  public static int Twice(this int x) => x;\n}\n",
    "A.cs": "namespace N;\nclass A { One<int> one; }\n",
    "B.cs": "namespace N;\nclass B { int F(int x) => x.Twice(); }\n",
  };
  expect(await impact(files, "One")).toEqual({ "A.cs": "1 uses" });
  expect(await impact(files, "Twice")).toEqual({ "B.cs": "1 uses" });
});
