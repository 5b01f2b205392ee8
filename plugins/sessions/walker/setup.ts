// Gives a worktree its dependencies. Without its own, tests would load those of the main checkout, or none.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Git, readPlainFile } from "orchestration-kit";
import { type Check, runCheck } from "./check.ts";
import { variablesFor } from "./venv.ts";

/** For each ecosystem, the install that goes with the first of its lock files that the project has. */
const INSTALLS: Record<string, string>[] = [
  {
    "pnpm-lock.yaml": "pnpm install --frozen-lockfile",
    ".yarnrc.yml": "yarn install --immutable",
    "yarn.lock": "yarn install --frozen-lockfile",
    "bun.lock": "bun install --frozen-lockfile",
    "bun.lockb": "bun install --frozen-lockfile",
    "package-lock.json": "npm ci --no-audit --no-fund",
    "npm-shrinkwrap.json": "npm ci --no-audit --no-fund",
  },
  { "uv.lock": "uv sync --frozen", "poetry.lock": "poetry install", "Pipfile.lock": "pipenv sync --dev" },
  { "Gemfile.lock": "bundle install" },
  { "composer.lock": "composer install" },
];
const UNLOCKED_INSTALL = "npm install --no-package-lock --no-audit --no-fund";
const LOCK_FILES = [
  ...INSTALLS.flatMap(Object.keys),
  "Cargo.lock",
  "go.sum",
  "packages.lock.json",
  "requirements*.txt",
];
/** A locked install refuses one that its lock file no longer matches. Merged unnoticed, it would fail every new worktree. */
const MANIFESTS = ["package.json", "pnpm-workspace.yaml", "pyproject.toml", "Pipfile", "Gemfile", "composer.json"];

export function detectInstalls(folder: string): string[] {
  const [node, ...others] = INSTALLS.map(
    (byFile) => Object.entries(byFile).find(([file]) => fs.existsSync(path.join(folder, file)))?.[1],
  );
  const manifest = readPlainFile(path.join(folder, "package.json")) ?? "";
  const hasPackages = /"(?:dependencies|devDependencies|workspaces)"\s*:\s*[[{]\s*"/.test(manifest);
  return [node ?? (hasPackages ? UNLOCKED_INSTALL : undefined), ...others].filter((install) => install !== undefined);
}

/** Runs the set-up if the worktree has had none, or a lock file or manifest has changed. Returns only a failure. */
export async function keepSetUp(git: Git, folder: string, configured: string | undefined): Promise<Check | undefined> {
  const command = configured ?? detectInstalls(folder).join(" && ");
  if (!command) return undefined;
  const record = path.join((await git.runIn(folder, "rev-parse", "--absolute-git-dir")).trim(), "orch-setup");
  if (readPlainFile(record) === (await fingerprintOf(git, folder, command))) return undefined;
  // An install that fails halfway leaves the worktree unfit for the earlier lock files too.
  fs.rmSync(record, { force: true });
  const check = await runCheck(command, folder, undefined, { variables: variablesFor(folder) });
  if (!check.passed) return { passed: false, text: `The worktree could not be set up. ${check.text}` };
  fs.writeFileSync(record, await fingerprintOf(git, folder, command));
  return undefined;
}

async function fingerprintOf(git: Git, folder: string, command: string): Promise<string> {
  const names = [...LOCK_FILES, ...MANIFESTS];
  const patterns = names.map((name) => `:(glob)**/${name}`);
  // With untracked files, since a seat runs the tests before it commits.
  const listed = await git.runIn(
    folder,
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
    "--",
    ...patterns,
  );
  const hash = createHash("sha256").update(command);
  for (const file of listed.split("\0").sort()) hash.update(`${file}\0${readPlainFile(path.join(folder, file))}\0`);
  return hash.digest("hex");
}
