// Gives a worktree its dependencies. Without its own, tests would load those of the main checkout, or none.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { type Git, readPlainFile } from "orchestration-kit";
import { commandFor, LOCK_FILES, MANIFESTS } from "../../../engine/ecosystems/index.ts";
import { type Check, runCheck } from "./check.ts";
import { variablesFor } from "./venv.ts";

/** Runs the set-up if the worktree has had none, or a lock file or manifest has changed. Returns only a failure. */
export async function keepSetUp(git: Git, folder: string, configured: string | undefined): Promise<Check | undefined> {
  const command = configured ?? commandFor("install", folder);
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
  // Manifests count, since a locked install refuses one that its lock file no longer matches.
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
