// What a seat may run without asking: all that its brief and its walk demand.
import fs from "node:fs";
import type { Seat } from "../store/team-records.ts";
import { readManifest, solutionInSource } from "../walker/test-command.ts";
import { venvsIn } from "../walker/venv.ts";
import type { Team } from "./team.ts";

const under = (program: string, words: string) => words.split(", ").map((word) => `${program} ${word}`);

export const OWN_COMMANDS = under("orch", "team, step, handoff, notes, status");
const READING = under(
  "git",
  "status, diff, log, show, blame, grep, ls-files, ls-tree, rev-parse, rev-list, merge-base, branch --list, branch --show-current",
);
/** Not `stash`: all worktrees share one stack, so a seat could pop or drop what the user or another seat put there. */
const COMMITTING = under(
  "git",
  "add, commit, merge, mv, rm, restore, checkout, switch, reset, revert, rebase, cherry-pick, apply",
);

const PYTHON_TOOLS = "pytest, ruff, mypy";
/** The tools, as found on the PATH or in a folder such as `.venv/bin/`. */
const pythonTools = (prefix: string) => [
  ...PYTHON_TOOLS.split(", ").map((tool) => prefix + tool),
  ...["python", "python3"].flatMap((python) => under(`${prefix}${python} -m`, `${PYTHON_TOOLS}, unittest`)),
];
/** By the names of the files at the root. */
const BY_FILE: [RegExp, string[]][] = [
  [/^package\.json$/, [...under("npm", "run, test, ci, ls"), ...under("node", "--test, --check")]],
  [/^pnpm-lock\.yaml$/, under("pnpm", "run, test, install --frozen-lockfile")],
  [/^yarn\.lock$/, under("yarn", "run, test, install --frozen-lockfile, install --immutable")],
  [/^bun\.lockb?$/, under("bun", "run, test, install --frozen-lockfile")],
  [/^(?:pyproject\.toml|setup\.(?:py|cfg)|pytest\.ini|requirements.*\.txt|Pipfile|\.venv)$/, pythonTools("")],
  [/^uv\.lock$/, [...under("uv sync", "--frozen, --locked"), ...under("uv run", `${PYTHON_TOOLS}, python -m pytest`)]],
  [/^poetry\.lock$/, ["poetry install", ...under("poetry run", `${PYTHON_TOOLS}, python -m pytest`)]],
  [/^Pipfile\.lock$/, ["pipenv sync", ...under("pipenv run", `${PYTHON_TOOLS}, python -m pytest`)]],
  [/^manage\.py$/, ["python", "python3"].map((python) => `${python} manage.py test`)],
  [
    /^Gemfile\.lock$/,
    ["bundle install", ...under("bundle exec", "rake, rspec, rubocop, rails test"), "bin/rails test"],
  ],
  [/^composer\.lock$/, [...under("composer", "install, test, run-script"), "vendor/bin/phpunit", "vendor/bin/pest"]],
  [/^Makefile$/, ["make"]],
  [/^Cargo\.toml$/, under("cargo", "test, build, check, clippy, fmt")],
  [/^go\.mod$/, [...under("go", "test, build, vet, fmt, mod download"), "gofmt"]],
  [/\.(?:slnx?|csproj)$/, under("dotnet", "test, build, restore, format")],
  [/^gradlew$/, under("./gradlew", "test, build, check")],
  [/^pom\.xml$/, under("mvn", "test, compile, verify")],
  [/^mvnw$/, under("./mvnw", "test, compile, verify")],
];
/** Only where the project names them, since `npx` would fetch any other from the registry. */
const NODE_TOOLS = ["vitest", "jest", "mocha", "ava", "playwright", "tsc", "eslint", "biome", "prettier"];

/** The project's own scripts, test runner and locked install. */
export function projectCommands(root: string): string[] {
  const names = [...fs.readdirSync(root), solutionInSource(root) ?? ""];
  const manifest = readManifest(root, "package.json");
  const tools = NODE_TOOLS.filter((tool) => new RegExp(`["/ ]${tool}["/ ]`).test(manifest));
  const managers = ["pnpm", "yarn"].filter((manager) =>
    names.some((name) => name.startsWith(manager) && name.includes("lock")),
  );
  const shortForms = [...scriptsIn(manifest), ...tools, ...tools.map((tool) => `exec ${tool}`)];
  // uv and Poetry make a `.venv` in each worktree, even if the checkout has none.
  const isManaged = names.includes("uv.lock") || names.includes("poetry.lock");
  const venvs = new Set([...venvsIn(root), ...(isManaged || names.includes(".venv") ? [".venv"] : [])]);
  return [
    ...[...venvs].flatMap((venv) => [
      ...pythonTools(`${venv}/bin/`),
      ...(names.includes("manage.py") ? [`${venv}/bin/python manage.py test`] : []),
    ]),
    ...BY_FILE.flatMap(([pattern, commands]) => (names.some((name) => pattern.test(name)) ? commands : [])),
    ...tools.map((tool) => `npx ${tool}`),
    ...managers.flatMap((manager) => shortForms.map((words) => `${manager} ${words}`)),
  ];
}

function scriptsIn(manifest: string): string[] {
  try {
    // `pnpm publish` is the manager's own command, even where a script has that name.
    return Object.keys(JSON.parse(manifest).scripts).filter(
      (name) => /^[\w:-]+$/.test(name) && !/^(?:publish|install|deploy)$/.test(name),
    );
  } catch {
    return [];
  }
}

/** The leaders sit in the user's checkout, so they get nothing that would change it. */
export function allowedCommands(team: Team, seat: Seat): string[] {
  const { settings, prefixes } = team.run;
  // The client matches each part of a compound command alone.
  const configured = [settings.walk.testCommand, settings.setup].flatMap(
    (line) => line?.split(/\s*(?:&&|\|\||;)\s*/) ?? [],
  );
  const forCode = team.writesCode(seat) ? [...COMMITTING, ...(settings.projectCommands ?? []), ...configured] : [];
  return [...new Set([...OWN_COMMANDS, ...settings.queries, ...READING, ...forCode, ...prefixes])].filter(Boolean);
}
