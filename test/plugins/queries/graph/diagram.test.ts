import { expect, test } from "vitest";
import { connect } from "../../../support/mcp.ts";
import { repoWith } from "../../../support/repo.ts";

const FILES = {
  "src/a.ts": 'import "./b";\nimport type { T } from "./deep/types";',
  "src/b.ts": 'import "./a";',
  "src/deep/types.ts": "",
  "src/deep/more.ts": "",
  "main.ts": 'import "./src/a";\nimport "./src/b";',
};

test("draws a folder as Mermaid and as DOT, with cycles in red and weak imports dashed", () => {
  const src = repoWith(FILES).at("src");
  expect(src.sh("orch graph .")).toBe(`flowchart LR
  n0["a.ts"]
  n1["b.ts"]
  n2["deep/more.ts"]
  n3["deep/types.ts"]
  n0 --> n1
  n0 -.-> n3
  n1 --> n0
  classDef cycle stroke:#d1242f
  class n0,n1 cycle
  linkStyle 0,2 stroke:#d1242f,stroke-width:2px`);
  expect(src.sh("orch graph . --format dot")).toContain('n0 -> n1 [color="#d1242f"]\n  n0 -> n3 [style=dashed]');
});

test("a file brings its neighbours; a large graph is folded, then cut, and says so", () => {
  const repo = repoWith(FILES);
  const paths = (words) => repo.json(`orch graph --json ${words}`).nodes.map(({ path }) => path);
  expect(paths("src/b.ts")).toEqual(["main.ts", "src/a.ts", "src/b.ts"]);
  expect(paths("src/deep/types.ts --limit 1")).toEqual(["src/deep/types.ts"]);
  expect(repo.sh("orch graph --limit 2")).toMatch(/n1\[\["src\/ \(4\)"\]\]\n {2}n0 -->\|2\| n1.*folded/s);
  expect(repo.sh("orch graph --limit 1")).toContain("%% Cut: 1 node and 1 edge are left out.");
  expect(repo.try("orch graph nowhere")).toMatchObject({ status: 1, stderr: expect.stringContaining("no nowhere") });
});

test("a folder's tests do not make it depend on what they import", () => {
  const repo = repoWith({
    "app/main.ts": 'import "../core/a";',
    "app/view.ts": "",
    "core/a.ts": "",
    "core/a.test.ts": 'import "./a";\nimport "../app/main";',
    "tests/a.test.ts": 'import "../app/main";',
    "tests/b.test.ts": "",
  });
  expect(repo.sh("orch graph --limit 3")).toMatch(/\]\n {2}n0 --> n1\n {2}n2 --> n0\n.*Not drawn: 1 import by tests/);
  expect(repo.json("orch graph --json")).toMatchObject({ edges: { length: 4 }, testImports: 0 });
});

test("names stay text", () => {
  const repo = repoWith({ '"]<b>&lt;\n*_x_\\N.ts': "" });
  expect(repo.sh("orch graph")).toBe('flowchart LR\n  n0["#34;#93;#60;b#62;#38;lt#59;#65533;#42;#95;x#95;#92;N.ts"]');
  expect(repo.sh("orch graph --format dot")).toContain('n0 [label="\\"]<b>&amp;lt;\uFFFD*_x_\\\\N.ts"]');
});

test("over MCP it gives diagrams, and not the page", async () => {
  const { call } = await connect(repoWith(FILES));
  expect((await call("graph", { format: "dot" })).text).toMatch(/^digraph/);
  expect(await call("graph", { html: true })).toEqual({ isError: true, text: expect.stringContaining("in a shell") });
});
