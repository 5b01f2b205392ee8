import { onPath } from "../../../core/programs.ts";
import { type Condition, type Ecosystem, under } from "../ecosystem.ts";
import type { ProjectFolder } from "../project-folder.ts";

const TOOLS = ["pytest", "ruff", "mypy", "pyright", "flake8", "black", "sphinx-build", "mkdocs"];
const SETTINGS = "{pyproject.toml,setup.cfg,tox.ini,Pipfile,requirements*.txt}";
const USES_PYTEST: Condition[] = [
  { file: SETTINGS, holds: /pytest/ },
  "pytest.ini",
  "conftest.py",
  "tests/conftest.py",
];
const HAS_TESTS = ["test_*.py", "test/test_*.py", "tests/test_*.py"];

/** The names of the virtual environments that lie directly in a folder. */
export const venvsOf = (folder: ProjectFolder): string[] =>
  folder
    .find("*")
    .filter((name) => folder.at(name).has("pyvenv.cfg"))
    .sort();

export const python: Ecosystem = {
  name: "python",
  markers: [
    SETTINGS,
    "{setup.py,manage.py,uv.lock,poetry.lock,Pipfile.lock,.venv}",
    ...USES_PYTEST,
    ...HAS_TESTS,
    (folder) => venvsOf(folder).length > 0,
  ],
  words: { python: interpreterOf },
  jobs: {
    install: [
      {
        when: [(folder) => folder.has("uv.lock") && folder.read("pyproject.toml").includes("[tool.uv.workspace]")],
        use: "uv sync --locked --all-packages",
      },
      { when: ["uv.lock"], use: "uv sync --locked" },
      { when: ["poetry.lock"], use: "poetry install" },
      { when: ["Pipfile.lock"], use: "pipenv verify && pipenv sync --dev" },
    ],
    test: [
      { when: USES_PYTEST, use: "{python} -m pytest" },
      { when: ["manage.py"], use: "{python} manage.py test" },
      { when: HAS_TESTS, use: "{python} -m pytest" },
    ],
    testFile: [
      { when: USES_PYTEST, use: "{python} -m pytest {file}" },
      { when: ["manage.py"], use: "{python} manage.py test {folder}" },
      { when: HAS_TESTS, use: "{python} -m pytest {file}" },
    ],
    typecheck: [
      { when: [{ file: SETTINGS, holds: /mypy/ }, "{,.}mypy.ini"], use: "{python} -m mypy ." },
      { when: [{ file: SETTINGS, holds: /pyright/ }], use: "{python} -m pyright" },
    ],
    lint: [
      { when: [{ file: SETTINGS, holds: /\bruff\b/ }, "{,.}ruff.toml"], use: "{python} -m ruff check" },
      { when: [{ file: SETTINGS, holds: /flake8/ }, ".flake8"], use: "{python} -m flake8" },
    ],
  },
  standIns: { "uv run python": "python3", "poetry run python": "python3" },
  runners: /\b(?:pytest|unittest)\b/,
  covers: (outer, inner) => !hasOwnEnvironment(inner) && !limitsTestPaths(outer),
  allowed: [
    // The interpreter itself, to try a snippet. A seat that may write and run a test can already run anything.
    { use: ["{python}"] },
    { use: toolsOf },
    { when: ["uv.lock"], use: under("uv sync", "--frozen, --locked") },
    { when: ["Pipfile.lock"], use: ["pipenv sync"] },
  ],
  manifests: ["pyproject.toml", "Pipfile", "requirements*.txt"],
  lockFiles: ["uv.lock", "poetry.lock", "Pipfile.lock"],
  caches: ["__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".tox"],
  testSettings: [
    { files: ["{,.}pytest.{ini,toml}", "tox.ini", "noxfile.py"] },
    { files: ["pyproject.toml"], keys: ["tool.pytest", "tool.tox"] },
    { files: ["setup.cfg"], lines: /pytest|addopts|testpaths|norecursedirs|python_(?:files|classes|functions)|--/ },
    { files: ["conftest.py"], lines: /collect_ignore|def pytest_(?!addoption|configure|generate_tests)|\b_?exit\(/ },
  ],
  testSyntax: {
    files: /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests?)\.py$/,
    declaration: /\bdef (?<name>test\w*)/,
    skip: /\bmark\.(?:skip|skipif|xfail)\b|\bpytest\.(?:skip|xfail|importorskip)\(|@(?:unittest\.)?(?:skip\w*|expectedFailure)\b|\bskipTest\(|\bSkipTest\b|__test__ = False/,
    suiteOf,
  },
};

const hasOwnEnvironment = (folder: ProjectFolder) =>
  folder.has("{uv,poetry,Pipfile}.lock") || venvsOf(folder).length > 0;

const limitsTestPaths = (folder: ProjectFolder) =>
  folder.find("{pyproject.toml,setup.cfg,tox.ini,pytest.ini}").some((file) => /^testpaths\b/m.test(folder.read(file)));

/** unittest finds the methods of a subclass. pytest also finds functions, and the methods of a class named `Test…`. */
function suiteOf(textBefore: string): string {
  if (/^(?:async )?$/.test(textBefore.slice(textBefore.lastIndexOf("\n") + 1))) return "function";
  const [, name = "", bases = ""] = [...textBefore.matchAll(/^\s*class (\w+)(?:\(([^)]*)\))?/gm)].at(-1) ?? [];
  if (!/^\s*(?:object\s*)?$/.test(bases)) return "subclass";
  return name.startsWith("Test") ? "named class" : "plain class";
}

function interpreterOf(folder: ProjectFolder): string {
  const inVenv = (venv: string) => folder.quote(folder.isOnWindows ? `${venv}/Scripts/python` : `${venv}/bin/python`);
  if (folder.has("uv.lock")) return "uv run python";
  if (folder.has("poetry.lock")) return "poetry run python";
  if (folder.has(".venv")) return inVenv(".venv");
  if (folder.has("Pipfile.lock")) return "pipenv run python";
  const [venv] = venvsOf(folder);
  // An environment that the user has activated is the one that they mean, and it is first on PATH.
  if (venv && !process.env.VIRTUAL_ENV) return inVenv(venv);
  return folder.isOnWindows ? "python" : "python3";
}

/** The tools that the project has, each spelt in the one way that reaches the project's environment. */
function toolsOf(folder: ProjectFolder): string[] {
  const launcher = interpreterOf(folder).replace(/python3?$/, "");
  if (launcher.endsWith("/")) return TOOLS.map((tool) => launcher + tool).filter((file) => folder.has(file));
  const settings = folder.find(SETTINGS).map((file) => folder.read(file));
  const named = TOOLS.filter((tool) => settings.some((text) => text.includes(tool.replace(/-build$/, ""))));
  if (launcher.endsWith(" run ")) return named.map((tool) => launcher + tool);
  return launcher ? [] : named.filter((tool) => !onPath(tool).next().done);
}
