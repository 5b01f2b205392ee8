// What an install found, kept so that uninstalling can give back the very bytes.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../../core/files.ts";
import { ancestors, type Repo } from "../../../core/git/locate.ts";
import { recordsIn } from "../../../core/location.ts";
import { userStateFolder } from "../../../core/user-state.ts";
import { removeIfEmpty } from "../../git/install/disk.ts";
import { asObject, parseObject } from "../json.ts";
import { save } from "./files.ts";

export interface FileReceipt {
  /** Absent if we created the file. */
  original?: string;
  /** What taking our parts out gave just after the install. While it gives the same, the user has changed nothing. */
  stripped: string;
  /** How many of the folders above the file we created. */
  folders: number;
}

/** By the file's path, which in a repo is relative, so that the repo can be moved. */
export type Receipt = Record<string, FileReceipt>;

export const keyOf = (repo: Repo | undefined, file: string): string => (repo ? path.relative(repo.root, file) : file);

/** For receipts and backups. It is none of the client's folders, which an uninstall leaves as it found them. */
export function stateFolder(repo: Repo | undefined): string {
  return repo ? recordsIn(repo.gitDir).path : userStateFolder();
}

const receiptFile = (name: string, repo: Repo | undefined): string =>
  path.join(stateFolder(repo), `installed-${name}.json`);

/** Without a receipt, our parts can still be taken out, so one that cannot be read counts as absent. */
export function readReceipt(name: string, repo: Repo | undefined): Receipt {
  const saved = parseObject(attempt(() => fs.readFileSync(receiptFile(name, repo), "utf8")) ?? "");
  return Object.fromEntries(Object.entries(saved).filter((entry): entry is [string, FileReceipt] => isSound(entry[1])));
}

function isSound(entry: unknown): boolean {
  const { original = "", stripped, folders } = asObject(entry);
  return typeof original === "string" && typeof stripped === "string" && typeof folders === "number";
}

export function writeReceipt(name: string, repo: Repo | undefined, receipt: Receipt): void {
  const file = receiptFile(name, repo);
  if (Object.keys(receipt).length > 0) {
    keepPrivately(file, JSON.stringify(receipt));
  } else if (fs.existsSync(file)) {
    fs.rmSync(file);
    if (!repo) removeEmptyFolders(file, process.env.XDG_STATE_HOME ? 1 : 3);
  }
}

/** Settings hold tokens, so only the user may read a copy of them. */
export const keepPrivately = (file: string, text: string): void => save(file, text, 0o600);

export function removeEmptyFolders(file: string, levels: number): void {
  for (const folder of [...ancestors(path.dirname(file))].slice(0, levels)) removeIfEmpty(folder);
}
