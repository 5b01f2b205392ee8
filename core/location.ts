import fs from "node:fs";
import path from "node:path";
import { UserError } from "./errors.ts";
import { attempt, isRealFolder } from "./files.ts";
import { ancestors, locateRepo, type Repo } from "./git/locate.ts";
import { openRecords } from "./records.ts";
import { StateFolder } from "./state.ts";

/** Holds the maps, at the root. */
export const FOLDER = ".orchestration";

/** Where a project is, and where its state goes. */
export interface Location {
  root: string;
  repo: Repo | undefined;
  folder: string;
  /** This worktree's disposable state. */
  state: StateFolder;
  /** The disposable state that all worktrees share. */
  shared: StateFolder;
  /** This worktree's records, which must outlast its state. */
  records: StateFolder;
  /** The records that all worktrees share. */
  sharedRecords: StateFolder;
}

/** The project that holds a folder: its worktree, or else the nearest folder that has maps, or else itself. */
export function locate(start: string): Location {
  const folder = realFolder(start);
  const repo = locateRepo(folder);
  if (!repo) {
    const withMaps = [...ancestors(folder)].find((root) => isRealFolder(path.join(root, FOLDER)));
    return plainFolder(withMaps ?? folder);
  }
  return {
    root: repo.root,
    repo,
    folder: path.join(repo.root, FOLDER),
    state: stateIn(repo.gitDir),
    shared: stateIn(repo.commonDir),
    records: recordsIn(repo.gitDir),
    sharedRecords: recordsIn(repo.commonDir),
  };
}

const stateIn = (gitDir: string): StateFolder => new StateFolder(gitDir, "orchestration");

export const recordsIn = (gitDir: string): StateFolder => openRecords(gitDir, stateIn(gitDir));

/** Treats a folder as a project without git, even if it lies inside a repo. */
export function plainFolder(start: string): Location {
  const root = realFolder(start);
  const folder = path.join(root, FOLDER);
  const state = new StateFolder(folder, ".state");
  return { root, repo: undefined, folder, state, shared: state, records: state, sharedRecords: state };
}

function realFolder(folder: string): string {
  const real = attempt(() => fs.realpathSync.native(folder));
  if (real && isRealFolder(real)) return real;
  throw new UserError(`${folder} is not a folder.`, "Name the folder that holds your source.");
}

const INITIALISED = "initialised";

/** Whether someone ran `orch init` on this clone. Until then nothing runs unasked, since the repo may be a stranger's. */
export function isInitialised(location: Location): boolean {
  return location.repo !== undefined && fs.existsSync(path.join(location.sharedRecords.path, INITIALISED));
}

export function markInitialised(location: Location): void {
  location.sharedRecords.write(INITIALISED, "");
}
