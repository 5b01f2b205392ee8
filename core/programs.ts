// Finds programs on PATH. Given a bare name, Windows looks in the working folder first, and so does any system whose
// PATH has a relative entry. The working folder is a repo, which may be a stranger's and hold a `git.exe` of its own.
import fs from "node:fs";
import path from "node:path";
import { UserError } from "./errors.ts";
import { succeeds } from "./files.ts";

/** Where the system looks when there is no PATH. */
const DEFAULT_PATH = "/usr/bin:/bin";

/** Each program of this name in an absolute folder of PATH, in PATH's order. */
export function* onPath(name: string): Generator<string> {
  // Windows allows quotes round an entry.
  const entries = (process.env.PATH ?? DEFAULT_PATH).replaceAll('"', "").split(path.delimiter);
  const folders = entries.filter((folder) => path.isAbsolute(folder));
  for (const file of process.platform === "win32" ? [`${name}.exe`, name] : [name]) {
    for (const folder of folders) if (isProgram(path.join(folder, file))) yield path.join(folder, file);
  }
}

export function programPath(name: string): string {
  const [file] = onPath(name);
  if (!file) throw new UserError(`${name} is not on PATH.`, `Install ${name}, and try again.`);
  return file;
}

const isProgram = (file: string): boolean =>
  fs.existsSync(file) && fs.statSync(file).isFile() && succeeds(() => fs.accessSync(file, fs.constants.X_OK));
