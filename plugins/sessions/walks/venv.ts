// Python's virtual environments, of which each worktree needs its own.
import fs from "node:fs";
import path from "node:path";

const isVenv = (folder: string): boolean => fs.existsSync(path.join(folder, "pyvenv.cfg"));

/**
 * Swaps the virtual environment that the user has activated for the worktree's own. In the user's, `pytest` would load
 * the checkout's code, and Poetry or Pipenv would install the worktree's over it.
 */
export function variablesFor(folder: string): NodeJS.ProcessEnv {
  const { VIRTUAL_ENV, PATH } = process.env;
  if (!VIRTUAL_ENV) return {};
  const own = path.join(folder, path.basename(VIRTUAL_ENV));
  if (!isVenv(own)) return { VIRTUAL_ENV: undefined };
  return { VIRTUAL_ENV: own, PATH: `${path.join(own, "bin")}${path.delimiter}${PATH}` };
}
