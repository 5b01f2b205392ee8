// A virtual environment names the checkout by its full path, so a plain copy would run the checkout's code.

import fs from "node:fs";
import path from "node:path";
import { escapeRegExp } from "orchestration-kit";
import { rename } from "../../../../core/files.ts";

export const COPY = { recursive: true, verbatimSymlinks: true, force: false, mode: fs.constants.COPYFILE_FICLONE };
/** Scripts, and what editable installs leave. */
const HOLDS_PATHS = /^bin\/[^/]+$|site-packages\/(?:[^/]+\.(?:pth|egg-link)|_[^/]*editable[^/]*\.py)$/;
/** Larger files in `bin` are programs, and not scripts. */
const MAX_SCRIPT = 1024 * 1024;

export function copyVenv(root: string, folder: string, venv: string): void {
  const target = path.join(folder, venv);
  if (fs.existsSync(target)) return;
  // Under another name until it is whole, so that a copy that was cut off is not taken for one.
  const draft = `${folder}.venv`;
  fs.rmSync(draft, { recursive: true, force: true });
  fs.cpSync(fs.realpathSync(path.join(root, venv)), draft, COPY);
  for (const name of filesIn(draft).filter((each) => HOLDS_PATHS.test(each))) {
    const file = path.join(draft, name);
    const text = fs.statSync(file).size < MAX_SCRIPT ? fs.readFileSync(file, "utf8") : "";
    const moved = text.includes("\0") ? text : repoint(text, root, folder);
    if (moved !== text) fs.writeFileSync(file, moved);
  }
  fs.writeFileSync(path.join(draft, ".gitignore"), "*\n");
  fs.mkdirSync(path.dirname(target), { recursive: true });
  rename(draft, target);
}

/** It follows no symlink. `lib64` is one, through which each file would be found, and rewritten, a second time. */
function filesIn(top: string, parent = ""): string[] {
  return fs.readdirSync(path.join(top, parent), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(parent, entry.name);
    if (entry.isDirectory()) return filesIn(top, name);
    return entry.isFile() ? [name] : [];
  });
}

/** Only at the start of a path: with the checkout at `/app`, the end of `/app/src/app` stays. */
function repoint(text: string, root: string, folder: string): string {
  const spellings = [root, ...aliasesIn(text, root)].map(escapeRegExp).join("|");
  return text.replace(new RegExp(`(?<![\\w./-])(?:${spellings})(?![\\w.-])`, "g"), () => folder);
}

/** The paths in a text that reach the checkout through a symlink. */
function aliasesIn(text: string, root: string): string[] {
  const paths = text.match(/(?<![\w./-])\/[^\n'":]+/g) ?? [];
  const ancestors = paths.flatMap((each) => each.split("/").map((_, at, parts) => parts.slice(0, at + 1).join("/")));
  return [...new Set(ancestors)].filter((each) => fs.existsSync(each) && fs.realpathSync(each) === root);
}
