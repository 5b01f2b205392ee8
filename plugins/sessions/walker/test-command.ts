import fs from "node:fs";
import path from "node:path";
import { readPlainFile, shellQuote } from "orchestration-kit";
import { venvsIn } from "./venv.ts";

const NODE_RUNNERS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun run", "bun.lockb": "bun run" };
const PYTHON_RUNNERS = {
  "uv.lock": "uv run python",
  "poetry.lock": "poetry run python",
  ".venv": ".venv/bin/python",
  "Pipfile.lock": "pipenv run python",
};

/** Its text, or "" if there is none. npm accepts a byte order mark, which `JSON.parse` does not. */
export const readManifest = (root: string, file: string): string =>
  readPlainFile(path.join(root, file))?.replace(/^\uFEFF/, "") ?? "";

function filesAt(root: string) {
  const has = (...files: string[]) => files.some((file) => fs.existsSync(path.join(root, file)));
  const read = (file: string) => readManifest(root, file);
  const runner = (byFile: Record<string, string>) => Object.entries(byFile).find(([file]) => has(file))?.[1];
  return { has, read, runner };
}

/** What the repo itself declares comes before what its language usually means. */
export function detectTestCommand(root: string): string | undefined {
  const { read, runner } = filesAt(root);
  if (hasTestScript(read("package.json"))) {
    // Many a repo in another language has a package.json for a few scripts, whose tests prove little.
    return [`${runner(NODE_RUNNERS) ?? "npm"} test`, usualCommand(root)].filter(Boolean).join(" && ");
  }
  return /^test\s*:(?!=)/m.test(read("Makefile")) ? "make test" : usualCommand(root);
}

function usualCommand(root: string): string | undefined {
  const names = fs.readdirSync(root);
  const { has, read, runner } = filesAt(root);
  if (has("Cargo.toml")) return "cargo test";
  if (has("go.mod")) return "go test ./...";
  if (names.some((name) => /\.(?:slnx?|csproj)$/.test(name))) return "dotnet test";
  const solution = solutionInSource(root);
  if (solution) return `dotnet test ${shellQuote(solution)}`;
  if (has("gradlew")) return "./gradlew test";
  if (has("pom.xml")) return has("mvnw") ? "./mvnw test" : "mvn test";

  const [venv] = venvsIn(root);
  // An environment that the user has activated is the one that they mean, and `python3` finds it.
  const unmanaged = venv && !process.env.VIRTUAL_ENV ? shellQuote(`${venv}/bin/python`) : "python3";
  const python = runner(PYTHON_RUNNERS) ?? unmanaged;
  const manifests = names.filter((name) =>
    /^(?:pyproject\.toml|setup\.cfg|tox\.ini|Pipfile|requirements.*\.txt)$/.test(name),
  );
  const namesPytest = manifests.some((name) => read(name).includes("pytest"));
  if (namesPytest || has("pytest.ini", "conftest.py", "tests/conftest.py")) return `${python} -m pytest`;
  if (has("manage.py")) return `${python} manage.py test`;
  const isTest = (name: string) => /^test_.*\.py$/.test(name);
  const folders = [".", ...names.filter((name) => /^tests?$/.test(name))];
  const hasTests = (name: string) => fs.statSync(name).isDirectory() && fs.readdirSync(name).some(isTest);
  return folders.some((name) => hasTests(path.join(root, name))) ? `${python} -m pytest` : undefined;
}

/** Many .NET repos keep their solution in `src`, where a bare `dotnet test` does not look. Of several, none is guessed. */
export function solutionInSource(root: string): string | undefined {
  const folder = path.join(root, "src");
  const names = fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];
  const [only, ...others] = names.filter((name) => /\.slnx?$/.test(name));
  return only && others.length === 0 ? `src/${only}` : undefined;
}

function hasTestScript(manifest: string): boolean {
  try {
    const script = JSON.parse(manifest).scripts?.test;
    // `npm init` writes a script that only fails.
    return typeof script === "string" && !script.includes("no test specified");
  } catch {
    // A manifest that does not parse should fail the step, and not pass for a repo without tests.
    return manifest.includes('"test"');
  }
}
