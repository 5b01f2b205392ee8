// Gives a worktree what git does not: the ignored files that it needs, and its dependencies.
import path from "node:path";
import type { Git } from "orchestration-kit";
import { ProjectFolder, projectPlaces, venvsOf } from "../../../../engine/ecosystems/index.ts";
import { keepSetUp } from "../../walks/setup.ts";
import { copyVenv } from "./copy-venv.ts";
import { copyIncluded } from "./included.ts";

/** Returns what went wrong, if anything. */
export async function setUpWorktree(git: Git, root: string, folder: string, setup: string | undefined) {
  await copyIncluded(git, root, folder);
  for (const venv of setup ? [] : unlockedVenvs(root, folder)) copyVenv(root, folder, venv);
  return (await keepSetUp(git, folder, setup))?.text;
}

/** With no lock file, nothing says what a virtual environment holds, so the user's has to be copied. */
function unlockedVenvs(root: string, folder: string): string[] {
  return projectPlaces(folder)
    .filter((place) => !new ProjectFolder(folder).at(place).has("{uv,poetry}.lock"))
    .flatMap((place) => venvsOf(new ProjectFolder(root).at(place)).map((venv) => path.join(place, venv)));
}
