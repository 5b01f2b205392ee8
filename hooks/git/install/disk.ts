import fs from "node:fs";
import path from "node:path";
import { realPath, writeAtomic } from "../../../core/files.ts";

/** Unlike `existsSync`, true of a dangling symlink too. */
export function isPresent(file: string): boolean {
  return isFolder(path.dirname(file)) && fs.lstatSync(file, { throwIfNoEntry: false }) !== undefined;
}

export const isFolder = (file: string): boolean => fs.existsSync(file) && fs.statSync(file).isDirectory();

export const isFile = (file: string): boolean => fs.existsSync(file) && fs.statSync(file).isFile();

export const isSymlink = (file: string): boolean => isPresent(file) && fs.lstatSync(file).isSymbolicLink();

export function isExecutable(file: string): boolean {
  return isFile(file) && (process.platform === "win32" || (fs.statSync(file).mode & 0o100) !== 0);
}

export const listFolder = (folder: string): string[] => (isFolder(folder) ? fs.readdirSync(folder).sort() : []);

/** The file's text, or "" where there is no file. */
export const readText = (file: string): string => (isFile(file) ? fs.readFileSync(file, "utf8") : "");

/** Writes only what differs, so that a second `orch init` touches nothing. */
export function ensureFile(file: string, text: string, mode = 0o644): void {
  const lacksMode = (mode & 0o100) !== 0 && !isExecutable(file);
  if (isFile(file) && readText(file) === text && !lacksMode) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  writeAtomic(file, text, { mode });
}

/** Edits a user's file in place. Latin-1 maps bytes to characters one to one, so any encoding survives. */
export function editBytes(file: string, edit: (text: string) => string): void {
  const before = fs.readFileSync(file, "latin1");
  const after = edit(before);
  if (after !== before) fs.writeFileSync(file, after, "latin1");
}

export const asBytes = (text: string): string => Buffer.from(text).toString("latin1");

export function removeIfEmpty(folder: string): void {
  if (isFolder(folder) && !isSymlink(folder) && listFolder(folder).length === 0) fs.rmdirSync(folder);
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(realPath(folder), realPath(file));
  return relative.split(path.sep)[0] !== ".." && !path.isAbsolute(relative);
}

/** A path as the user would type it at the repo's root. */
export function display(root: string, file: string): string {
  const relative = path.relative(root, file);
  return relative.startsWith("..") || path.isAbsolute(relative) ? file : relative.split(path.sep).join("/");
}
