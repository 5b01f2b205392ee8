import { expect, test } from "vitest";
import { globalInstall, localInstall } from "../support/package.ts";
import { commitWith, expectMapsOfHead, SAMPLE } from "../support/sample.ts";

const CONFIG =
  'import { guard } from "orchestration-kit/plugins";\nexport default { plugins: [guard({ minPatterns: 3 })] };\n';

test("installed globally, it maps each commit of a repo that has no package.json", () => {
  const repo = globalInstall().write({ ...SAMPLE, "orchestration.config.ts": CONFIG });
  repo.sh(`orch init && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added", "Cart", "charge", "Stock");
  expect(repo.read(".git/hooks/pre-commit")).toContain("lib/node_modules/orchestration-kit");
}, 300_000);

test("as a dev dependency it takes under 50 MB, works through husky, and loads no parser on import", () => {
  const repo = localInstall().write(SAMPLE);
  expect(Number(repo.sh("du -sm node_modules | cut -f1"))).toBeLessThan(50);
  repo.sh(`orch init --husky && ${commitWith("added")}`);
  expectMapsOfHead(repo, "added");

  const script = `await Promise.all(["", "/plugins", "/kits"].map((entry) => import("orchestration-kit" + entry)))`;
  repo.sh(`rm -r node_modules/{oxc-parser,web-tree-sitter,libsql}; node --input-type=module -e '${script}'`);
}, 300_000);
