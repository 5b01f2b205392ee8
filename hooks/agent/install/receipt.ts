// What an install found in each file, kept so that uninstalling can give back the very bytes.
import fs from "node:fs";
import path from "node:path";
import { attempt } from "../../../core/files.ts";
import { ancestors, type Repo } from "../../../core/git/locate.ts";
import { recordsIn } from "../../../core/location.ts";
import { userStateFolder } from "../../../core/user-state.ts";
import { removeIfEmpty } from "../../git/install/disk.ts";
import { asObject, type JsonObject, parseObject } from "../json.ts";
import { save } from "./files.ts";

export interface Receipt {
  /** Absent if we created the file. */
  original?: string;
  /** What taking our parts out gave just after the install. While it gives the same, the user has changed nothing. */
  stripped: string;
  /** How many of the folders above the file we created. */
  folders: number;
}

/** One of a client's files, and the checkout that holds it. */
export interface ClientFile {
  client: string;
  repo: Repo | undefined;
  file: string;
}

/** Settings hold tokens, so only the user may read a copy of them. */
const PRIVATE = 0o600;

/** In a repo a file is known by its relative path, so that the repo can be moved. */
const keyOf = (repo: Repo | undefined, file: string): string => (repo ? path.relative(repo.root, file) : file);

/** It is none of the client's folders, which an uninstall leaves as it found them. */
const folderOf = (repo: Repo | undefined): string => (repo ? recordsIn(repo.gitDir).path : userStateFolder());

/** A client's receipts are one JSON object. Version 0.1.0 stored those of Claude Code's hooks in a second. */
const storesOf = ({ client, repo }: ClientFile): [current: string, former: string] => [
  path.join(folderOf(repo), `installed-${client}.json`),
  path.join(folderOf(repo), `installed-${client}-hooks.json`),
];

function readAll(target: ClientFile): JsonObject {
  const stores = storesOf(target).map((store) => parseObject(attempt(() => fs.readFileSync(store, "utf8")) ?? ""));
  return Object.assign({}, ...stores);
}

/** Without a receipt, our parts can still be taken out, so one that cannot be read counts as absent. */
export function readReceipt(target: ClientFile): Receipt | undefined {
  const { original, stripped, folders } = asObject(readAll(target)[keyOf(target.repo, target.file)]);
  const isSound = typeof stripped === "string" && typeof folders === "number";
  return isSound && (original === undefined || typeof original === "string")
    ? { original, stripped, folders }
    : undefined;
}

/** @param receipt `undefined` removes it. */
export function writeReceipt(target: ClientFile, receipt: Receipt | undefined): void {
  const [store, former] = storesOf(target);
  const json = JSON.stringify({ ...readAll(target), [keyOf(target.repo, target.file)]: receipt });
  const isLast = json === "{}" && fs.existsSync(store);
  if (json !== "{}") save(store, json, PRIVATE);
  fs.rmSync(former, { force: true });
  if (!isLast) return;
  fs.rmSync(store);
  if (!target.repo) removeEmptyFolders(store, process.env.XDG_STATE_HOME ? 1 : 3);
}

/** Returns where the copy is. */
export function backUp({ repo, file }: ClientFile, text: string): string {
  const backup = path.join(folderOf(repo), `${path.basename(file)}.backup`);
  save(backup, text, PRIVATE);
  return backup;
}

export function removeEmptyFolders(file: string, levels: number): void {
  for (const folder of [...ancestors(path.dirname(file))].slice(0, levels)) removeIfEmpty(folder);
}
