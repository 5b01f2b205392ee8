// Gives a worktree what git does not: the ignored files that it needs, and its dependencies.
import fs from "node:fs";
import path from "node:path";
import { escapeRegExp, type Git } from "orchestration-kit";
import { keepSetUp } from "../../walker/setup.ts";
import { venvsIn } from "../../walker/venv.ts";

const INCLUDE = ".worktreeinclude";
const COPY = { recursive: true, verbatimSymlinks: true, force: false, mode: fs.constants.COPYFILE_FICLONE };
/** Larger files in a virtual environment's `bin` are programs, and not scripts. */
const MAX_SCRIPT = 1024 * 1024;

/** Returns what went wrong, if anything. */
export async function furnish(git: Git, root: string, folder: string, setup: string | undefined) {
  await copyIncluded(git, root, folder);
  const hasLock = ["uv.lock", "poetry.lock"].some((file) => fs.existsSync(path.join(folder, file)));
  // With no lock file, nothing says what a virtual environment holds, so the user's is copied.
  const venvs = setup || hasLock ? [] : venvsIn(root);
  for (const venv of venvs) copyVenv(root, folder, venv);
  return (await keepSetUp(git, folder, setup))?.text;
}

async function copyIncluded(git: Git, root: string, folder: string): Promise<void> {
  if (!fs.existsSync(path.join(root, INCLUDE))) return;
  const untracked = async (...flags: string[]) =>
    (await git.runIn(root, "ls-files", "-z", "--others", ...flags)).split("\0");
  const listed = await untracked("--ignored", `--exclude-from=${INCLUDE}`);
  // A file that git does not ignore would end up in the task's commits.
  const notIgnored = new Set(await untracked("--exclude-standard"));
  // Git names a nested repo, such as another worktree, with a final slash.
  const files = listed.filter((file) => file && !file.endsWith("/") && !notIgnored.has(file));
  const venvs = files.filter((file) => file.endsWith("/pyvenv.cfg")).map((file) => path.dirname(file));
  for (const venv of venvs) copyVenv(root, folder, venv);
  for (const file of files.filter((each) => !venvs.some((venv) => each.startsWith(`${venv}/`))))
    fs.cpSync(path.join(root, file), path.join(folder, file), COPY);
}

/** Its scripts and editable installs name the checkout by its full path, so a plain copy would run the checkout's code. */
function copyVenv(root: string, folder: string, venv: string): void {
  const [source, target] = [path.join(root, venv), path.join(folder, venv)];
  if (fs.existsSync(target)) return;
  // Under another name until it is whole, so that a copy that was cut off is not taken for one.
  const draft = `${folder}.venv`;
  fs.rmSync(draft, { recursive: true, force: true });
  fs.cpSync(fs.realpathSync(source), draft, COPY);
  const ofCheckout = new RegExp(`${escapeRegExp(root)}(?![\\w.-])`, "g");
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: "utf8" })) {
    if (!/^bin\/[^/]+$|site-packages\/(?:[^/]+\.(?:pth|egg-link)|_[^/]*editable[^/]*\.py)$/.test(name)) continue;
    const file = path.join(draft, name);
    const stats = fs.lstatSync(file);
    const text = stats.isFile() && stats.size < MAX_SCRIPT ? fs.readFileSync(file, "utf8") : "";
    if (text.includes(root) && !text.includes("\0"))
      fs.writeFileSync(
        file,
        text.replace(ofCheckout, () => folder),
      );
  }
  fs.writeFileSync(path.join(draft, ".gitignore"), "*\n");
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.renameSync(draft, target);
}
