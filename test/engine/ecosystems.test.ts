import { expect, test, vi } from "vitest";
import { allowedIn, commandFor, commandForTestFile, partsOf, usualCommands } from "../../engine/ecosystems/commands.ts";
import { Folder } from "../support/repo.ts";

const TESTED = '{"scripts":{"test":"vitest"}}';
const goModule = (folder, head = "") => ({ [`${folder}/go.mod`]: "", [`${folder}/a.go`]: `${head}\npackage a` });
const rootWith = (files) => new Folder().write(files).root;

test.each([
  [{ "package.json": '{"scripts":{"test":"vitest"}}' }, "npm test"],
  [{ "package.json": '{"scripts":{"test":"vitest"}}', "pnpm-lock.yaml": "" }, "pnpm test"],
  [{ "package.json": '{"scripts":{"test":"vitest",}}' }, "npm test"],
  [{ "package.json": '{"scripts":{"test":"echo Error: no test specified"}}' }, undefined],
  [{ Makefile: "test: build\n\t./run", "go.mod": "" }, "make test"],
  [{ "package.json": '{"scripts":{"test":"jasmine"}}', "pytest.ini": "" }, "npm test && python3 -m pytest"],
  [{ "App.sln": "" }, "dotnet test"],
  [{ "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }, "uv run python -m pytest"],
  [{ "package.json": '\uFEFF{"scripts":{"test":"echo no test specified && exit 1"}}' }, undefined],
  [{ "src/Shop.slnx": "" }, "dotnet test src/Shop.slnx"],
  [{ "src/Shop.sln": "", "src/Tools.sln": "" }, undefined],
  [{ "manage.py": "" }, "python3 manage.py test"],
  [{ "manage.py": "", "my env/pyvenv.cfg": "" }, "'my env/bin/python' manage.py test"],
  [{ Pipfile: 'pytest = "*"', "Pipfile.lock": "" }, "pipenv run python -m pytest"],
  [{ "pom.xml": "", mvnw: "" }, "./mvnw test"],
  [{ "tests/test_a.py": "" }, "python3 -m pytest"],
  [{ "Cargo.toml": "[workspace]", "a/Cargo.toml": "" }, "cargo test --workspace"],
  [
    { "Cargo.toml": "", "a/Cargo.toml": "", "fuzz/Cargo.toml": "" },
    "cargo test --workspace && cd a && cargo test --workspace && cd ..",
  ],
  [{ "Cargo.toml": "", "pytest.ini": "" }, "cargo test --workspace && python3 -m pytest"],
  [{ ...goModule("."), ...goModule("x/y") }, "go test ./... && cd x/y && go test ./... && cd ../.."],
  [{ ...goModule("."), ...goModule("testdata/a"), ...goModule("tmp"), ".gitignore": "tmp/" }, "go test ./..."],
  [{ ...goModule("."), ...goModule("tools", "//go:build tools") }, "go test ./..."],
  [
    { "go.work": "use ./a // one\nuse (\n\t./b\n)", ...goModule("a"), ...goModule("b"), ...goModule("c") },
    "cd a && go test ./... && cd .. && cd b && go test ./... && cd ..",
  ],
  [
    { "api/pytest.ini": "", "web/package.json": TESTED, "examples/a/package.json": TESTED },
    "cd api && python3 -m pytest && cd .. && cd web && npm test && cd ..",
  ],
  [{ "pnpm-lock.yaml": "", "packages/a/package.json": TESTED }, "cd packages/a && pnpm test && cd ../.."],
  [{ ...goModule("."), "web/package.json": TESTED }, "go test ./... && cd web && npm test && cd .."],
  [{ "package.json": TESTED, "api/package.json": TESTED }, "npm test && cd api && npm test && cd .."],
  [{ "package.json": '{ "scripts": { "test": "npm test -ws" } }', "p/a/package.json": TESTED }, "npm test"],
  [{ Makefile: "test: ui\nui:\n\tcd ./web && npm test", "web/package.json": TESTED }, "make test"],
  [{ "package.json": TESTED, "scripts/test_a.py": "" }, "npm test"],
  [{ "pytest.ini": "", "a/pyproject.toml": "pytest" }, "python3 -m pytest"],
  [
    { "pytest.ini": "testpaths = tests", "a/pyproject.toml": "pytest" },
    "python3 -m pytest && cd a && python3 -m pytest && cd ..",
  ],
])("the test command of %j is %s", (files, command) => {
  vi.stubEnv("VIRTUAL_ENV", undefined);
  expect(commandFor("test", new Folder().write(files).root)).toBe(command);
});

test.each([
  [{ gradlew: "" }, ".\\gradlew test"],
  [{ "pom.xml": "", mvnw: "" }, ".\\mvnw test"],
  [{ "pytest.ini": "" }, "python -m pytest"],
  [{ "pytest.ini": "", ".venv/pyvenv.cfg": "" }, ".venv\\Scripts\\python -m pytest"],
  [{ "src/My Shop.sln": "" }, 'dotnet test "src\\My Shop.sln"'],
  [goModule("x/y"), "cd x\\y && go test ./... && cd ..\\.."],
])("for cmd.exe, the test command of %j is %s", (files, command) => {
  expect(commandFor("test", rootWith(files), "win32")).toBe(command);
});

test.each([
  ["src/a b.test.ts", { "package.json": TESTED }, "npx vitest run 'src/a b.test.ts'"],
  ["tests/test_a.py", { "pytest.ini": "", "uv.lock": "" }, "uv run python -m pytest tests/test_a.py"],
  ["x/db/a_test.go", goModule("x"), "cd x && go test ./db && cd .."],
  ["src/a.ts", { "package.json": TESTED }, undefined],
])("the command for the one file %s", (file, files, command) => {
  expect(commandForTestFile(file, rootWith(files))).toBe(command);
});

test("the type checker and the linter are the project's script, or else the tool that it names", () => {
  const root = rootWith({
    "package.json": '{ "scripts": { "lint": "x" }, "devDependencies": { "typescript": "5" } }',
    "pnpm-lock.yaml": "",
  });
  expect(commandFor("typecheck", root)).toBe("pnpm exec tsc --noEmit");
  expect(commandFor("lint", root)).toBe("pnpm run lint");
  expect(commandFor("build", root)).toBeUndefined();
});

test.each([
  [{ "pnpm-lock.yaml": "", "uv.lock": "" }, "pnpm install --frozen-lockfile && uv sync --locked"],
  [{ "package.json": '{ "workspaces": ["a"] }' }, expect.stringContaining("npm install --no-package-lock")],
  [{ "package.json": '{ "dependencies": {} }' }, undefined],
  [{ "uv.lock": "", "pyproject.toml": "[tool.uv.workspace]" }, "uv sync --locked --all-packages"],
  [
    {
      "package.json": '{ "workspaces": ["a"] }',
      "yarn.lock": "",
      "a/package.json": '{ "scripts": { "test": "x" }, "dependencies": { "b": "1" } }',
    },
    "yarn install --frozen-lockfile",
  ],
])("the set-up for %j", (files, installs) => {
  expect(commandFor("install", new Folder().write(files).root)).toEqual(installs);
});

test.each([
  "package-lock.json",
  "pnpm-lock.yaml",
  "yarn.lock",
  "bun.lock",
  "uv.lock",
  "poetry.lock",
  "Pipfile.lock",
  "Gemfile.lock",
  "composer.lock",
])("a seat may repeat the install for %s", (lock) => {
  const { root } = new Folder().write({ "package.json": "{}", [lock]: "" });
  for (const install of partsOf(commandFor("install", root)))
    expect(allowedIn(root).filter((allowed) => `${install} `.startsWith(`${allowed} `))).not.toEqual([]);
});

test("a seat may run the scripts of a package.json that has a byte order mark", () => {
  const { root } = new Folder().write({ "package.json": '\uFEFF{ "scripts": { "lint": "" } }', "yarn.lock": "" });
  expect(allowedIn(root)).toContain("yarn lint");
});

test("a seat may build a solution that is kept in src", () => {
  expect(allowedIn(new Folder().write({ "src/Shop.sln": "" }).root)).toContain("dotnet build");
});

test("a seat may run the tools of a virtual environment, whatever its name", () => {
  const { root } = new Folder().write({ "env/pyvenv.cfg": "", "env/bin/pytest": "" });
  vi.stubEnv("VIRTUAL_ENV", undefined);
  expect(allowedIn(root)).toEqual(["env/bin/python", "env/bin/pytest"]);
});

test("a seat may not add packages where nothing is locked", () => {
  expect(allowedIn(rootWith({ "package.json": '{ "dependencies": { "a": "1" } }' })).join()).not.toContain("install");
});

test("a hook looks for projects no deeper than two folders", () => {
  const root = rootWith({ "services/api/package.json": TESTED, "a/b/c/package.json": TESTED });
  expect(usualCommands(root)("test")).toBe("cd services/api && npm test && cd ../..");
});
