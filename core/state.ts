import fs from "node:fs";
import path from "node:path";
import { attempt, ensureFolder, isRealFolder, lstat, succeeds, writeAtomic } from "./files.ts";

/** A folder of state. Whatever cannot be read counts as absent, and a failed write is passed over. */
export class StateFolder {
  readonly path: string;
  readonly #base: string;
  readonly #relative: string;

  /** `base` itself is never created: outside git it is the maps' folder, which a mere query must not leave behind. */
  constructor(base: string, relative: string) {
    this.#base = base;
    this.#relative = relative;
    this.path = path.join(base, relative);
  }

  child(name: string): StateFolder {
    return new StateFolder(this.#base, `${this.#relative}/${name}`);
  }

  /** Returns whether the folder is now there. */
  create(): boolean {
    return isRealFolder(this.#base) && succeeds(() => ensureFolder(this.#base, this.#relative));
  }

  list(): string[] {
    return attempt(() => fs.readdirSync(this.path)) ?? [];
  }

  read(name: string): Buffer | undefined {
    const file = path.join(this.path, name);
    // A missing file is the usual case on hot paths, and checking for it costs far less than the error of a failed read.
    return fs.existsSync(file) ? attempt(() => fs.readFileSync(file)) : undefined;
  }

  readJson<Value>(name: string): Value | undefined {
    const text = this.read(name)?.toString();
    if (!text) return undefined;
    return attempt(() => JSON.parse(text)) ?? undefined;
  }

  /** Returns whether it was written. */
  write(name: string, data: string | Uint8Array | Uint8Array[]): boolean {
    return this.create() && succeeds(() => writeAtomic(path.join(this.path, name), data));
  }

  /** Adds a line. Processes that append at the same moment do not overwrite each other. */
  append(name: string, line: string): boolean {
    return this.create() && succeeds(() => fs.appendFileSync(path.join(this.path, name), `${line}\n`));
  }

  /** Milliseconds since a file was last written, or `Infinity` if it is not there. */
  age(name: string): number {
    return Date.now() - (lstat(path.join(this.path, name))?.mtimeMs ?? -Infinity);
  }

  remove(name: string): void {
    const file = path.join(this.path, name);
    if (lstat(file) && this.create()) attempt(() => fs.unlinkSync(file));
  }
}
