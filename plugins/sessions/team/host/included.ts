// The ignored files that `.worktreeinclude` lists. They are often secrets, so they are copied but never committed.
import fs from "node:fs";
import path from "node:path";
import { type Git, readPlainFile, writeAtomic } from "orchestration-kit";
import { listedBy, succeeds } from "../../common/changes.ts";
import { COPY, copyVenv } from "./copy-venv.ts";

const INCLUDE = ".worktreeinclude";
const BEGIN = "# Copied into a team's worktrees. `orch team clean` takes these lines out.";
const END = "# End of the team's lines.";

/** As the checkout has them now. */
export async function includedFiles(git: Git, root: string): Promise<string[]> {
  if (!fs.existsSync(path.join(root, INCLUDE))) return [];
  const listed = await untracked(git, root, "--ignored", `--exclude-from=${INCLUDE}`);
  const notIgnored = new Set(await untracked(git, root, "--exclude-standard"));
  // Git names a nested repo, such as another worktree, with a final slash.
  return listed.filter((file) => !file.endsWith("/") && !notIgnored.has(file));
}

export async function copyIncluded(git: Git, root: string, folder: string): Promise<void> {
  const included = await includedFiles(git, root);
  const venvs = included.filter((file) => file.endsWith("/pyvenv.cfg")).map((file) => path.dirname(file));
  for (const venv of venvs) copyVenv(root, folder, venv);
  const files = included.filter((file) => !venvs.some((venv) => file.startsWith(`${venv}/`)));
  if (files.length === 0) return;
  await ignoreEverywhere(git, root, files);
  for (const file of files) fs.cpSync(path.join(root, file), path.join(folder, file), COPY);
}

/**
 * The rule that ignores a file in the checkout may not be committed, or a task may drop it. `info/exclude` holds in
 * every worktree, and these lines hide nothing that the checkout does not ignore already.
 */
async function ignoreEverywhere(git: Git, root: string, files: string[]): Promise<void> {
  const entries = await untracked(git, root, "--ignored", "--exclude-standard", "--directory");
  const folders: string[] = [];
  for (const entry of entries.filter((each) => each.endsWith("/") && files.some((file) => file.startsWith(each)))) {
    // Git also lists a folder that is not ignored itself, if all of its files happen to be.
    if (await succeeds(git.runIn(root, "check-ignore", "--", entry.slice(0, -1)))) folders.push(entry);
  }
  const covering = files.map((file) => folders.find((each) => file.startsWith(each)) ?? file);
  const patterns = covering.map((each) => `/${each.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}`);
  editOwnLines(git, (lines) => [...new Set([...lines, ...patterns])]);
}

/** For when no worktree of a team is left. */
export const stopIgnoringIncluded = (git: Git): void => editOwnLines(git, () => []);

function editOwnLines(git: Git, edit: (lines: string[]) => string[]): void {
  const listed = path.join(git.commonDir, "info", "exclude");
  const file = fs.existsSync(listed) ? fs.realpathSync(listed) : listed;
  const text = readPlainFile(file) ?? "";
  const lines = text.split("\n");
  const begin = lines.indexOf(BEGIN);
  const end = begin < 0 ? -1 : lines.indexOf(END, begin);
  const own = edit(end < 0 ? [] : lines.slice(begin + 1, end));
  // At the top, since later lines win, and the user's should.
  lines.splice(end < 0 ? 0 : begin, end < 0 ? 0 : end - begin + 1, ...(own.length > 0 ? [BEGIN, ...own, END] : []));
  if (lines.join("\n") === text) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeAtomic(file, lines.join("\n"));
}

const untracked = (git: Git, folder: string, ...flags: string[]) =>
  listedBy(git, folder, "ls-files", "-z", "--others", ...flags);
