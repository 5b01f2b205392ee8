// Real repos in a scratch folder, driven through the built command with a scratch home.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll } from "vitest";

export const checkout = path.resolve(import.meta.dirname, "../..");
export const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "orch-test-")));
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true }));

export const tempFolder = (name = "folder") => fs.mkdtempSync(path.join(scratch, `${name}-`));

const bin = tempFolder("bin");
export const orchScript = path.join(checkout, "dist/bin/orch.cjs");
fs.symlinkSync(orchScript, path.join(bin, "orch"));

export function cleanEnvironment() {
  const home = tempFolder("home");
  return {
    PATH: [bin, path.dirname(process.execPath), process.env.PATH].join(path.delimiter),
    HOME: home,
    CLAUDE_CONFIG_DIR: path.join(home, ".claude"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
    GIT_EDITOR: "true",
  };
}

export class Folder {
  root;
  env;

  constructor(root = path.join(tempFolder("repo"), "app"), env = cleanEnvironment()) {
    this.root = root;
    this.env = env;
    fs.mkdirSync(root, { recursive: true });
  }

  path(name) {
    return path.join(this.root, name);
  }

  /** Another folder, with the same home. */
  at(name) {
    return new Folder(path.resolve(this.root, name), this.env);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
    return this;
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  has(name) {
    return fs.existsSync(this.path(name));
  }

  /** Runs a shell script, and returns its status, stdout and stderr. */
  try(script, input = "") {
    return spawnSync("bash", ["-ec", script], {
      cwd: this.root,
      env: this.env,
      input,
      encoding: "utf8",
      maxBuffer: 1e9,
    });
  }

  /** Runs a shell script that must succeed, and returns its trimmed stdout. */
  sh(script, input = "") {
    const { status, stdout, stderr } = this.try(script, input);
    if (status !== 0) throw new Error(`\`${script}\` ended with ${status}\n${stdout}${stderr}`);
    return stdout.trim();
  }

  json(script, input = "") {
    return JSON.parse(this.sh(script, input));
  }

  /** Puts this checkout in node_modules, as a dependency would be. */
  dependOnPackage() {
    fs.mkdirSync(this.path("node_modules"), { recursive: true });
    fs.symlinkSync(checkout, this.path("node_modules/orchestration-kit"));
  }

  /** One of the maps. */
  map(name = "symbols.md") {
    return this.read(`.orchestration/${name}`);
  }
}

/** A repo with these files in its first commit. */
export function repoWith(files, initFlags = "") {
  const repo = new Folder().write(files);
  repo.sh(`git init -q -b main ${initFlags} && git add -Af . && git commit -qm first --allow-empty`);
  return repo;
}

/** As `repoWith`, after `orch init`. */
export function initialisedRepo(files, initFlags = "") {
  const repo = repoWith(files, initFlags);
  repo.sh("orch init && git add -A && git commit -qm setup --allow-empty");
  return repo;
}
