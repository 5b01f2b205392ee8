import path from "node:path";
import { expect, test } from "vitest";
import { globalInstall, localInstall } from "../support/package.ts";
import { checkout } from "../support/repo.ts";
import { commitWith, expectMapsOfHead, SAMPLE } from "../support/sample.ts";

const CONFIG =
  'import { guard } from "orchestration-kit/plugins";\nexport default { plugins: [guard({ minPatterns: 3 })] };\n';

test("installed globally, it maps each commit of a repo that has no package.json", () => {
  const repo = globalInstall().write({ ...SAMPLE, "orchestration.config.ts": CONFIG });
  repo.sh(`orch init && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added", "Cart", "charge", "Stock");
  expect(repo.read(".git/hooks/pre-commit")).toContain("lib/node_modules/orchestration-kit");
}, 300_000);

test("as a dev dependency it takes under 55 MB, works through husky, and loads no parser on import", () => {
  const repo = localInstall().write(SAMPLE);
  expect(Number(repo.sh("du -sm node_modules | cut -f1"))).toBeLessThan(55);
  repo.sh(`orch init --husky && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added");

  const script = `await Promise.all(["", "/plugins", "/kits"].map((entry) => import("orchestration-kit" + entry)))`;
  repo.sh(`rm -r node_modules/{oxc-parser,web-tree-sitter,libsql}; node --input-type=module -e '${script}'`);
}, 300_000);

test("with only defineConfig imported, tsc finds a mistake in a built-in plugin's options", () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: "nodenext",
    types: ["node"],
    typeRoots: [path.join(checkout, "node_modules/@types")],
    skipLibCheck: true,
  };
  // tsc fails on an expected error that does not come, too.
  const source = `import { defineConfig } from "orchestration-kit";
declare module "orchestration-kit" { interface PluginOptions { declared?: { depth?: number } } }
declare const untyped: Record<string, object>;
defineConfig({ options: untyped });
defineConfig({ options: { guard: { minPatterns: 3 }, publish: {}, mine: { any: 1 }, declared: { depth: 1 } } });
defineConfig({ presets: ["react", { name: "x", plugins: [], hints: { workflows: { words: ["x"] }, mine: 1 } }] });
${[
  "options: { guard: { minPatern: 3 } }",
  "options: { guard: { minPatterns: 3, minPatern: 3 } }",
  'options: { guard: { minPatterns: "3" } }',
  "options: { team: { nonsense: 1 } }",
  "options: { python: { fast: true } }",
  "options: { declared: { depht: 1 } }",
  'presets: [{ name: "x", plugins: [], hints: { guard: { stopwords: [] } } }]',
]
  .map((mistake) => `// @ts-expect-error\ndefineConfig({ ${mistake} });`)
  .join("\n")}`;
  const repo = localInstall().write({ "tsconfig.json": JSON.stringify({ compilerOptions }), "config.ts": source });
  const { status, stdout } = repo.try(`node '${path.join(checkout, "node_modules/typescript/bin/tsc")}'`);
  expect([status, stdout]).toEqual([0, ""]);
}, 300_000);
