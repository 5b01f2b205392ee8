import fs from "node:fs";
import path from "node:path";
import { defineLanguage } from "orchestration-kit";
import { treeSitter } from "orchestration-kit/kits";
import { go } from "orchestration-kit/plugins";
import { languageTester } from "orchestration-kit/testing";
import { expect, test } from "vitest";
import { markedUses } from "../../support/query.ts";
import { checkout } from "../../support/repo.ts";

test("the guide's table gives a user's language certain references", async () => {
  const guide = fs.readFileSync(path.join(checkout, "docs/writing-a-plugin.md"), "utf8");
  const [, table] = /^```js\n(usage: [\s\S]*?)^```/m.exec(guide);
  const own = defineLanguage({
    name: "own",
    files: ["*.own"],
    resolve: (specifier) => `${specifier}.own`,
    ...treeSitter({
      grammar: path.join(checkout, "node_modules/tree-sitter-go/tree-sitter-go.wasm"),
      query: "(function_declaration name: (_) @name) @definition.function (import_spec path: (_) @import)",
      ...new Function(`return { ${table} }`)(),
    }),
  });
  const files = {
    "a.own": "package a\nfunc pay() {}",
    "b.own": 'package a\nimport "a"\nfunc run() { pay() } ✓\nfunc hide(pay F) { pay() }',
  };
  const { found, wanted } = await markedUses(files, "pay", own);
  expect(found).toEqual(wanted);
});

test("a very long chain or function keeps its edges", async () => {
  const map = await languageTester(go()).map({
    "a.go": "package a\nfunc start() {}",
    "chain.go": `package a\nfunc f() { start()${".next()".repeat(3000)} }`.replaceAll(".next", ".\nnext"),
    "long.go": `package a\nfunc g() {\n${"x := 1\n".repeat(15_000)}start()\n}`,
  });
  expect(map.file("a.go").importedBy.map((edge) => edge.path)).toEqual(["chain.go", "long.go"]);
});
