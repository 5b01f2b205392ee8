import { expect, test } from "vitest";
import { connect } from "../../../support/mcp.ts";
import { projectOf } from "../../../support/query.ts";
import { repoWith } from "../../../support/repo.ts";

const FILES = {
  "src/api.ts": "export function get(id: string) {}\nexport function drop() {}\nfunction hidden() {}\n",
  "src/other.ts": "export function get() {}\n",
  "src/index.ts": 'export * from "./api";\n',
  "src/page.ts": 'import { get } from "./index";\nexport const page = 1;\n',
  "src/main.ts": 'import { page } from "./page";\n',
  "test/page.test.ts": 'import { page } from "../src/page";\n',
  "README.md": "",
  "logo.png": "",
};
const ANSWER = `src/api.ts: 1 direct and 1 indirect dependent, 1 test file.
Direct (1):
  src/page.ts {get} via src/index.ts
Distance 2 (1):
  src/main.ts <- src/page.ts
Tests, likeliest first (1):
  test/page.test.ts (distance 2)
Barrels that only pass it on (1):
  src/index.ts`;

test("lists dependents by distance, for a path from any folder, on the command line and over MCP", async () => {
  const repo = repoWith(FILES);
  for (const path of ["api.ts", "src/api.ts", repo.path("src/api.ts")]) {
    expect(repo.at("src").sh(`orch impact ${path}`)).toBe(ANSWER);
  }
  expect(await (await connect(repo)).call("impact", { targets: ["src/api.ts"] })).toEqual({
    text: ANSWER,
    isError: false,
  });
  expect(repo.sh("git status --porcelain --ignored")).toBe("");
});

test("a name means each of its declarations, unless a path narrows it", () => {
  const repo = repoWith(FILES);
  expect(repo.json("orch impact get --json").targets.map(({ path }) => path)).toEqual(["src/api.ts", "src/other.ts"]);
  expect(repo.sh("orch impact src/other.ts:get")).toBe("get (src/other.ts:1): nothing that is mapped depends on it.");
});

test("says when it was cut, and what it could not search", () => {
  const users = Array.from({ length: 30 }, (_, at) => [`u${at}.ts`, 'import "./src/other";']);
  const repo = repoWith({ ...FILES, ...Object.fromEntries(users), "binary.ts": "\0\0\0" });
  expect(repo.sh("orch impact src/other.ts")).toMatch(/Direct \(30\).*and 10 more\nNot searched: 1 file.*Cut short/s);
  expect(repo.sh("orch impact src/other.ts --limit 0")).not.toMatch(/more|Cut/);
  expect(repo.json("orch impact src/other.ts --json").dependents).toHaveLength(30);
});

test.each([
  ["nothing", "no file or symbol nothing"],
  ["lib/api.ts", "Did you mean src/api.ts?"],
  ["logo.png", "not a mapped source file"],
  ["src/api.ts:page", "declares no page"],
  ["", "needs a target"],
  ["src/api.ts --staged", "not both"],
  ["--since nowhere", 'no commit "nowhere"'],
])("orch impact %s is an error", (words, message) => {
  expect(repoWith(FILES).try(`orch impact ${words}`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(message),
  });
});

test("--staged lists the exported signatures that the index changes", () => {
  const repo = repoWith(FILES);
  expect(repo.sh("orch impact --staged")).toBe("No source file changed.");
  const api = "\nexport function get(id: number) {}\nexport function put() {}\nfunction hidden(now) {}\n";
  repo
    .write({ "src/api.ts": api, "README.md": "new" })
    .sh("git add -A && echo 'export const later = 1' >> src/other.ts");
  const { signatures, tests, unmapped } = repo.json("orch impact --staged --json");
  expect(signatures.map(({ change, name }) => `${change} ${name}`)).toEqual([
    "altered get",
    "removed drop",
    "added put",
  ]);
  expect({ tests, unmapped }).toEqual({ tests: ["test/page.test.ts"], unmapped: ["README.md"] });
  expect(repo.sh("orch impact --staged")).toContain("get(id: number)\n    was export function get(id: string)");
});

test("--since covers commits, edits and new files, finds the users of what is gone, and ignores the other branch", () => {
  const repo = repoWith(FILES);
  repo.sh("git branch topic && echo 'export const theirs = 1' >> src/other.ts && git commit -qam main");
  repo.sh("git switch -q topic && git rm -q src/api.ts && git commit -qm drop && echo > new.test.ts");
  const { targets, dependents, tests } = repo.json("orch impact --since main --json");
  expect(targets).toEqual([{ path: "new.test.ts" }, { path: "src/api.ts" }]);
  expect(dependents).toContainEqual(expect.objectContaining({ path: "src/page.ts", distance: 1, how: "uses" }));
  expect(tests).toEqual(["new.test.ts", "test/page.test.ts"]);
});

test("a change reaches the users of the symbols that it changed, and --tests prints only files that can be run", () => {
  const test = (name) => `import { ${name} } from "../money";\ntest("it", () => ${name}());\n`;
  const repo = repoWith({
    "money.ts":
      "export function add() {\n  return 1;\n}\nexport function round() {\n  return half();\n}\nfunction half() {\n  return 2;\n}\n",
    "tests/a.test.ts": test("add"),
    "tests/b.test.ts": test("round"),
    "tests/helper.ts": 'import { round } from "../money";\nexport const rounded = round;\n',
  });
  const testsAfter = (edit) => repo.sh(`git checkout -q . && ${edit} && orch impact --since HEAD --tests`);
  expect(testsAfter("sed -i s/2/3/ money.ts")).toBe("tests/b.test.ts");
  expect(testsAfter("sed -i '1i // A note.' money.ts")).toBe("");
  expect(testsAfter("echo 'start();' >> money.ts")).toBe("tests/a.test.ts\ntests/b.test.ts");
});

test("tests are reached through a fixture, and through a route's URL", () => {
  const repo = repoWith({
    "hive/frames.py": "def count():\n    return 10\n",
    "hive/web.py":
      'from fastapi import APIRouter\nrouter = APIRouter()\n\n@router.get("/queens/{id}")\ndef read(id): pass\n',
    "tests/conftest.py":
      "import pytest\nfrom hive.frames import count\n\n@pytest.fixture\ndef filled():\n    return count()\n",
    "tests/test_a.py": "def test_full(filled):\n    assert filled == 10\n",
    "tests/test_b.py": 'def test_read(client):\n    client.get("/queens/1")\n',
  });
  expect(repo.sh("orch impact hive/frames.py --tests")).toBe("tests/test_a.py");
  expect(repo.sh("orch impact hive/web.py --tests")).toBe("tests/test_b.py");
});

test("a change below a route reaches the tests that request it, by its URL or through a helper", async () => {
  const project = await projectOf({
    "hive/store.py": "def copy_queen(id):\n    return id\n",
    "hive/web.py": `from fastapi import APIRouter
from hive.store import copy_queen
router = APIRouter(prefix="/api")

@router.post("/queens/{id}/copy")
def copy(id):
    return copy_queen(id)

@router.get("/queens/{id}")
def read(id): pass
`,
    "tests/urls.py": 'def queens_id_copy(id):\n    return f"{prefix}/queens/{id}/copy"\n',
    "tests/test_a.py": 'def test_a(client):\n    client.post(f"/api/queens/{bee["id"]}/copy?deep=1")\n',
    "tests/test_b.py": "from tests import urls\ndef test_b(client):\n    client.post(urls.queens_id_copy(1))\n",
    "tests/test_c.py": 'def test_c(client):\n    client.get("/api/queens/1")\n    client.post("/drones/1/copy")\n',
  });
  const { tests, dependents } = (await project.run("impact", { targets: ["copy_queen"] })).data;
  expect(tests).toEqual(["tests/test_a.py", "tests/test_b.py"]);
  expect(dependents.at(-1)).toMatchObject({ how: "may-use", on: "hive/web.py", names: ["POST /api/queens/{id}/copy"] });
});

test("a change that imports lead to a conftest.py reaches the tests that take its affected fixtures", async () => {
  const project = await projectOf({
    "hive/setup.py": "print(1)\n",
    "hive/web.py": "import hive.setup\napp = object()\n",
    "tests/conftest.py": `import pytest
from hive.web import app

@pytest.fixture(scope="session")
def client():
    return app

@pytest.fixture
def signed_in(client): ...

@pytest.fixture
def clock(): ...
`,
    "tests/test_a.py": "def test_a(signed_in): ...\n",
    "tests/test_b.py": "def test_b(clock): ...\n",
    "other/tests/test_c.py": "def test_c(client): ...\n",
  });
  expect((await project.run("impact", { targets: ["hive/setup.py"] })).data.tests).toEqual(["tests/test_a.py"]);
});

test("a test in another language is not listed for its name alone", async () => {
  const project = await projectOf({
    "web/recipe.ts": "export function show() {}\n",
    "web/recipe.test.ts": 'test("it", () => {});\n',
    "tests/test_recipe.py": "def test_it(): ...\n",
  });
  expect((await project.run("impact", { targets: ["web/recipe.ts"] })).data.tests).toEqual(["web/recipe.test.ts"]);
});
