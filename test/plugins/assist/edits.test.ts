import { expect, test } from "vitest";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";

const FILES = {
  "package.json": '{ "devDependencies": { "vitest": "3" } }',
  "src/tax.ts": "export function taxOn(net: number) {\n  return net / 5;\n}\n",
  "src/cart.ts": 'import { taxOn } from "./tax";\nexport const total = () => taxOn(1);\n',
  "src/bill.ts": 'import { taxOn } from "./tax";\nexport const bill = () => taxOn(2);\n',
  "test/tax.test.ts": 'import { taxOn } from "../src/tax";\ntest("a fifth", () => taxOn(5));\n',
};

function working() {
  const agent = new Agent(initialisedRepo(FILES));
  agent.repo.sh("git add -A && git commit -qm start --allow-empty");
  agent.prompt("make the rate an argument");
  return agent;
}

test("a changed signature brings the callers that were not changed with it, and the tests as one command, once", () => {
  const agent = working();
  const told = agent.run("sed -i 's/net: number/&, rate: number/' src/tax.ts && sed -i 's/(1)/(1, 5)/' src/cart.ts");
  expect(told).toMatch(/src\/bill\.ts:2.*Tests for this edit: .*vitest run test\/tax\.test\.ts$/s);
  expect(told).not.toContain("src/cart.ts:2");
  expect(agent.run("sed -i 's|/ 5|* rate|' src/tax.ts")).toBe("");
});

test("an edit by a script is noticed, and so are the imports that it breaks", () => {
  const told = working().run(`node -e 'require("fs").renameSync("src/tax.ts", "src/vat.ts")'`);
  expect(told.match(/src\/\w+\.ts:1/g)).toEqual(expect.arrayContaining(["src/bill.ts:1", "src/cart.ts:1"]));
});

test("a changed body brings only the tests", () => {
  const agent = working();
  agent.repo.sh("sed -i 's|/ 5|/ 4|' src/tax.ts");
  expect(agent.after("Edit", { file_path: agent.repo.path("src/tax.ts") })).toMatch(/^Tests for this edit: .*$/);
});

test.each([
  ["rate?: number", false],
  ["rate = 5, ...more: Map<string, number>[]", false],
  ["rate = 5, round: (value: number) => number", true],
])("after the new parameters %s, the callers are named: %s", (added, areNamed) => {
  const told = working().run(`sed -i 's/net: number/&, ${added}/' src/tax.ts`);
  expect(told.includes("src/bill.ts:2")).toBe(areNamed);
});

test("a reviewer gets the functions that changed", () => {
  const agent = working();
  agent.repo.sh("sed -i 's|/ 5|/ CHANGED_MARK|' src/tax.ts");
  expect(agent.prompt("review my changes")).toContain("2   return net / CHANGED_MARK;");
});

test("a command names a package manager or a checker only where that is installed", () => {
  const repo = initialisedRepo({
    ...FILES,
    "pnpm-lock.yaml": "",
    "pyproject.toml": "[tool.ruff]",
    "bin/ruff": "",
    "bin/pnpm": "",
  });
  repo.sh('chmod +x bin/* && mkdir only && ln -s "$(command -v git)" only/');
  const toldWith = (...folders) => {
    repo.env.PATH = folders.map((folder) => repo.path(folder)).join(":");
    return new Agent(repo).prompt("fix the rate");
  };
  expect(toldWith("only")).toMatch(/`npx vitest run test\/tax.test.ts`(?!.*ruff)/);
  expect(toldWith("only", "bin")).toMatch(/`pnpm exec vitest run test\/tax.test.ts`.*ruff check/);
});
