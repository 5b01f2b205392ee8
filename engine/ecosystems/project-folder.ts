// A folder as the table's conditions see it, and its paths as the platform's shell needs them.

import fs from "node:fs";
import path from "node:path";
import ignore, { type Ignore } from "ignore";
import { readPlainFile, remembered, shellQuote } from "orchestration-kit";
import picomatch from "picomatch";

/** Folders of other people's code and of test data, whose manifests are no projects of the repo. */
const FOREIGN = /^(?:[._].*|node_modules|vendor|third_party|testdata|fixtures?)$/;
/** The same few globs are tried in every folder of the repo. */
const MATCHERS = new Map<string, picomatch.Matcher>();

export class ProjectFolder {
  readonly root: string;
  readonly platform: NodeJS.Platform;
  /** The repo's root, where a workspace keeps the lock file of all its members. */
  readonly top: ProjectFolder;
  /** By full path. Those of `top` serve every folder of the repo, so that each is read once. */
  readonly #listings = new Map<string, fs.Dirent[]>();
  #subfolders: string[] | undefined;

  constructor(root: string, platform = process.platform, top?: ProjectFolder) {
    this.top = top ?? this;
    this.root = root;
    this.platform = platform;
  }

  get isOnWindows(): boolean {
    return this.platform === "win32";
  }

  at(subfolder: string): ProjectFolder {
    return subfolder === "." ? this : new ProjectFolder(path.join(this.root, subfolder), this.platform, this.top);
  }

  /** The paths that match a glob, of which only the last part may have wildcards. */
  find(glob: string): string[] {
    const parent = glob.includes("/") ? path.posix.dirname(glob) : ".";
    const matches = remembered(MATCHERS, glob, () => picomatch(path.posix.basename(glob), { dot: true }));
    return this.#entriesIn(parent)
      .filter(({ name }) => matches(name))
      .map(({ name }) => path.posix.join(parent, name));
  }

  has(glob: string): boolean {
    return this.find(glob).length > 0;
  }

  /** A file's text, or "" if there is none. npm accepts a byte order mark, which `JSON.parse` does not. */
  read(file: string): string {
    return readPlainFile(path.join(this.root, file))?.replace(/^\uFEFF/, "") ?? "";
  }

  /** The repo's own folders below this one, each after its parent. */
  subfolders(): string[] {
    this.#subfolders ??= this.#walk(".", []);
    return this.#subfolders;
  }

  /** Those of `subfolders` that lie at most so many levels down. The rest are not read. */
  nearFolders(levels: number): string[] {
    return this.#walk(".", [], levels);
  }

  /** A relative path as one word for the shell, which on Windows is cmd.exe. */
  quote(file: string): string {
    if (!this.isOnWindows) return shellQuote(file);
    const native = file.replaceAll("/", "\\");
    return /^[\w.\\-]+$/.test(native) ? native : `"${native}"`;
  }

  #walk(parent: string, outer: { base: string; rules: Ignore }[], levels = Infinity): string[] {
    if (levels === 0) return [];
    const own = this.#entriesIn(parent).some(({ name }) => name === ".gitignore") && this.read(`${parent}/.gitignore`);
    const ignores = own ? [...outer, { base: parent, rules: ignore().add(own) }] : outer;
    const isIgnored = (folder: string) =>
      ignores.some(({ base, rules }) => rules.ignores(`${base === "." ? folder : folder.slice(base.length + 1)}/`));
    return this.#entriesIn(parent)
      .filter((entry) => entry.isDirectory() && !FOREIGN.test(entry.name))
      .map(({ name }) => path.posix.join(parent, name))
      .filter((folder) => !isIgnored(folder))
      .filter((folder) => !this.#entriesIn(folder).some(({ name }) => name === ".git" || name === "pyvenv.cfg"))
      .sort()
      .flatMap((folder) => [folder, ...this.#walk(folder, ignores, levels - 1)]);
  }

  #entriesIn(folder: string): fs.Dirent[] {
    const full = folder === "." ? this.root : path.join(this.root, folder);
    return remembered(this.top.#listings, full, () => listingOf(full));
  }
}

function listingOf(folder: string): fs.Dirent[] {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch {
    // A folder that is missing or closed to us holds no project.
    return [];
  }
}
