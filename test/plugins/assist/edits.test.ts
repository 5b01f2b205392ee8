import { describe, expect, test } from "vitest";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";

const FILES = {
  "package.json": '{ "devDependencies": { "vitest": "3" } }',
  "src/tax.ts": "export function taxOn(net: number) {\n  return net / 5;\n}\n",
  "src/cart.ts": 'import { taxOn } from "./tax";\nexport const total = () => taxOn(1);\n',
  "src/bill.ts": 'import { taxOn } from "./tax";\nexport const bill = () => taxOn(2);\n',
  "test/tax.test.ts": 'import { taxOn } from "../src/tax";\ntest("a fifth", () => taxOn(5));\n',
};

function working(files = FILES) {
  const agent = new Agent(initialisedRepo(files));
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
  expect(told.match(/src\/\w+\.ts(?= imports .\/tax, which does not resolve)/g)).toEqual([
    "src/bill.ts",
    "src/cart.ts",
  ]);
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

test("callers that were mended for one signature are named again for the next, even if the call commits", () => {
  const agent = working();
  expect(agent.run("sed -i 's/net: number/&, rate: number/' src/tax.ts")).toContain("src/bill.ts:2");
  agent.run("sed -i 's/(2)/(2, 5)/' src/bill.ts");
  const told = agent.run("sed -i 's/rate: number/&, day: Date/' src/tax.ts && git commit -qam more");
  expect(told).toContain("src/bill.ts:2 export const bill = () => taxOn(2, 5);");
});

describe("in Python", () => {
  const SHOP = {
    "pyproject.toml": "[tool.pytest.ini_options]",
    "shop/__init__.py": "",
    "shop/paths.py": "class Path:\n    pass\n",
    "shop/util.py":
      "from .paths import Path\n\nclass Gadget:\n    def __init__(self, size):\n        pass\n\ndef double(value):\n    return value\n",
    "shop/use.py":
      "from .util import Gadget, Path, double\n\ndef use():\n    Gadget(1)\n    double(2)\n    double(2)\n",
  };

  test.each([
    ["sed -i 's/self, size/&, colour/' shop/util.py", /^Gadget.__init__ has a new .*\nshop\/use.py:4 Gadget\(1\)$/],
    ["sed -i 's/double(value)/double(value: list[int]) -> int/' shop/util.py", /^$/],
    ["sed -i 's/(value)/(value, by)/' shop/util.py; sed -i '5s/2/2, 3/' shop/use.py", /:\nshop\/use.py:6 double\(2\)$/],
    [`sed -i '2s/^/"""/' shop/util.py`, /^shop\/util.py:2 could not be read in full: .*$/],
    ["sed -i 1d shop/util.py", /^shop\/use.py imports Path from shop\/util.py, which no longer has it.$/],
    ["git mv shop/util.py shop/tools.py", /^shop\/use.py imports .util, which does not resolve.$/],
  ])("%s", (command, told) => {
    expect(working(SHOP).run(command)).toMatch(told);
  });

  test("the tests of a project in a folder make one command", () => {
    const tests = ["a", "b"].map((name) => [
      `api/test_${name}.py`,
      "from lib import run\ndef test_run():\n    run()\n",
    ]);
    const files = { "api/pyproject.toml": "[tool.pytest]", "api/lib.py": "def run():\n    return 1\n" };
    expect(working({ ...files, ...Object.fromEntries(tests) }).run("sed -i s/1/2/ api/lib.py")).toBe(
      "Tests for this edit: cd api && python3 -m pytest test_a.py test_b.py && cd ..",
    );
  });

  test("a reviewer gets a function that has only lost a line", () => {
    const agent = working(SHOP);
    agent.repo.sh("sed -i 4d shop/use.py");
    expect(agent.prompt("review my changes")).toContain("3 def use():");
  });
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

test.each([
  ["net: number): { net: number }", "amount: number): { net: number }", false],
  ["{ a, net }: Sum)", "{ a, amount }: Sum)", true],
  ["all: Map<string, Net>)", "all: Map<string, Amount>)", true],
])("in JavaScript, from (%s to (%s, the callers are named: %s", (old, now, areNamed) => {
  const agent = working({ ...FILES, "src/tax.ts": `export function taxOn(${old} {\n  return 1;\n}\n` });
  expect(agent.run(`sed -i 's/${old}/${now}/' src/tax.ts`).includes("src/bill.ts:2")).toBe(areNamed);
});

test("an error that a request names as its symptom brings no code", () => {
  const agent = working({ ...FILES, "src/errors.ts": "export class RateError extends Error {\n  code = 7;\n}\n" });
  expect(agent.prompt("Fix the RateError that I get for an empty cart")).not.toMatch(/code = 7|uses? of RateError/i);
  expect(agent.prompt("what is RateError?")).toContain("code = 7");
});

test("a reviewer gets a new file in one piece", () => {
  const agent = working();
  agent.repo.sh(
    `printf 'import "./tax";\\n\\nexport function a() {\\n  return 1;\\n}\\nexport function b() {}\\n' > src/new.ts`,
  );
  expect(agent.prompt("review my changes").match(/^src\/new\.ts:\d+-\d+$/gm)).toEqual([expect.stringMatching(/:1-/)]);
});

test("of a virtual environment's checkers, only those that it has are named", () => {
  const files = { "pyproject.toml": "[tool.pytest]\n[tool.mypy]\n[tool.ruff]\n", "a.py": "", ".venv/bin/ruff": "" };
  const told = new Agent(initialisedRepo(files)).prompt("fix the rounding");
  expect(told).toContain("Lint: `.venv/bin/python -m ruff check`");
  expect(told).not.toContain("mypy");
});
