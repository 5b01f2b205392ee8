// Follows docs/writing-a-plugin.md to the letter, against the packed package.
import fs from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { globalInstall, localInstall } from "../support/package.ts";
import { checkout } from "../support/repo.ts";

const guide = fs.readFileSync(path.join(checkout, "docs/writing-a-plugin.md"), "utf8");
const blocks = [...guide.matchAll(/^```ts\n([\s\S]*?)^```/gm)].map(([, code]) => code);
const files = Object.fromEntries(blocks.map((code) => [/^\/\/ (\S+)\n/.exec(code)?.[1], code]));
const GO = ".orchestration/plugins/go";
const modules = path.join(checkout, "node_modules");

const shop = {
  "go.mod": "module example.com/shop\n",
  "main.go": 'package main\n\nimport (\n\t"example.com/shop/cart"\n\t"example.com/shop/gone"\n)\n\nfunc main() {}\n',
  "cart/cart.go":
    'package cart\n\nvar key = "hunter2"\n\ntype Cart[T any] struct{}\n\nfunc (c *Cart[T]) Add(item T) {\n}\n',
  "cart/store.go": "package cart\n\ntype Store interface {\n\tLoad(id string) error\n}\n\nconst A, B = 1, 2\n",
  "cart/cart_test.go": "package cart\n",
  "web/main.ts": 'import "./cart.riot";\n',
  "web/price.ts": "export type Price = number;\n",
  "web/cart.riot":
    '<cart>\n<script lang="ts">\nimport type { Price } from "./price";\nexport function total(): Price {}\n</script>\n</cart>\n',
};

test("the plugins are as short as promised", () => {
  expect(files[`${GO}/index.ts`].split("\n").length).toBeLessThan(100);
  expect(files[".orchestration/plugins/hubs/index.ts"].split("\n").length).toBeLessThan(30);
});

describe.each([
  ["local", localInstall],
  ["global", globalInstall],
])("with a %s install", (kind, install) => {
  let repo;
  let printed;
  beforeAll(() => {
    const grammar = fs.readFileSync(path.join(modules, "tree-sitter-go/tree-sitter-go.wasm"));
    repo = install().write({ ...files, ...shop, [`${GO}/tree-sitter-go.wasm`]: grammar });
    printed = repo.sh("orch plugin new my-dsl");
  });

  test("the guide's test and the scaffold's pass", () => {
    expect(repo.sh("orch plugin test go")).toContain("passed");
    expect(repo.sh(/Run its test: (?:npx )?(.*)/.exec(printed)[1])).toContain("passed");
  });

  test("a commit maps Go, and writes the new output", () => {
    repo.sh("orch init && git add -A && git commit -qm first");
    expect(repo.map("compacted_source.md").match(/^cart\/.*/gm)).toEqual([
      "cart/cart.go:3 var key = …",
      "cart/cart.go:5 type Cart[T any] struct",
      "cart/cart.go:7-8 func Cart.Add(item T)",
      "cart/store.go:3-5 type Store interface",
      "cart/store.go:4 Store.Load(id string) error",
      "cart/store.go:7 const A, B = …",
      "cart/store.go:7 const A, B = …",
    ]);
    expect(repo.map("depgraph.md")).toContain("main.go imports cart/cart.go, cart/store.go\n");
    expect(repo.map("depgraph.md")).toContain("main.go unresolved example.com/shop/gone\n");
    expect(repo.map("hubs.md")).toContain(`${repo.sh("git rev-parse HEAD")} -->\n"cart/cart.go" is imported by 1\n`);
  });

  test("the embedded script has symbols, edges and references", () => {
    repo.sh("orch generate");
    expect(repo.map("compacted_source.md")).toContain("web/cart.riot:4 export function total(): Price\n");
    expect(repo.map("depgraph.md")).toMatch(/^web\/cart\.riot imports .*web\/price\.ts/m);
    expect(repo.map("depgraph.md")).toContain("web/main.ts imports web/cart.riot\n");
    const { references } = repo.json("orch refs Price --json");
    expect(references.at(-1)).toMatchObject({ path: "web/cart.riot", line: 4, kind: "type", certain: true });
  });

  // A global install gives an editor no types.
  if (kind === "global") return;

  test("the guide and the scaffold pass a strict type check", () => {
    const compilerOptions = {
      strict: true,
      noUncheckedIndexedAccess: true,
      noEmit: true,
      module: "nodenext",
      target: "es2023",
      types: ["node"],
      typeRoots: [path.join(modules, "@types")],
      skipLibCheck: true,
    };
    const include = ["orchestration.config.ts", ".orchestration/plugins/*/*.ts", "wrong.ts"];
    repo.write({ "tsconfig.json": JSON.stringify({ compilerOptions, include }) });
    const tsc = `node ${JSON.stringify(path.join(modules, "typescript/bin/tsc"))}`;
    repo.sh(tsc);

    // Types that failed to load would pass anything.
    const wrong = 'import type { SyntaxNode } from "orchestration-kit/kits";\nexport const node: SyntaxNode = 1;\n';
    expect(repo.write({ "wrong.ts": wrong }).try(tsc).stdout).toMatch(/^wrong\.ts\(2,/);
  });
});
