// Puts a client's parts into its files, and takes them out. Nothing is written until every file has been understood.
import { UserError } from "../../../core/errors.ts";
import { attempt, realPath } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { isSymlink } from "../../git/install/disk.ts";
import { exclude, isPersonal } from "./exclude.ts";
import {
  expectInside,
  expectWritable,
  isInstalled,
  missingFolders,
  naming,
  readExactly,
  remove,
  save,
} from "./files.ts";
import { personalProgram, sharedProgram } from "./program.ts";
import { type FileReceipt, keyOf, readReceipt, removeEmptyFolders, writeReceipt } from "./receipt.ts";
import type { Part, Setup } from "./setup.ts";

export interface FileChange {
  file: string;
  parts: Part["name"][];
  change: "created" | "changed" | "removed" | "none";
  /** In a repo: whether it is meant to be committed. */
  isShared?: boolean;
}

export interface Installed {
  files: FileChange[];
  /** Files in which the user has registered the MCP server by hand. */
  handWritten: string[];
}

interface Edit {
  file: string;
  parts: Part[];
  /** `undefined` is no file. */
  before: string | undefined;
  after: string | undefined;
  isShared?: boolean;
}

export async function install(setup: Setup, repo: Repo | undefined): Promise<Installed> {
  if (repo) expectOwnSettings(repo, setup);
  const receipt = readReceipt(setup.name, repo);
  const wanted = setup.parts(repo);
  const theirs = wanted.map((part) => handWrittenFor(part, setup));
  const edits: Edit[] = [];
  for (const [file, parts] of byFile(wanted.filter((_, at) => !theirs[at]))) {
    if (repo) expectInside(repo, file);
    const before = readExactly(file);
    const earlier = receipt[keyOf(repo, file)];
    const original = withoutParts(file, parts, before, earlier);
    const isShared = repo && !(await isPersonal(repo, parts[0], original === undefined));
    const program = repo && isShared ? sharedProgram(repo) : personalProgram();
    const after = naming(file, () =>
      parts.reduce((text, part) => part.add(text, program), before ?? parts[0].blank ?? ""),
    );
    if (after !== before) expectWritable(file);
    const folders = Math.max(earlier?.folders ?? 0, missingFolders(file).length);
    receipt[keyOf(repo, file)] = { original, stripped: strip(parts, after), folders };
    edits.push({ file, parts, before, after, isShared });
  }
  // These two come first, so that an install that is cut short can still be undone, and commits no path.
  writeReceipt(setup.name, repo, receipt);
  if (repo)
    exclude(
      repo,
      setup.name,
      edits.flatMap(({ file, isShared }) => (isShared ? [] : file)),
    );
  return { files: edits.map(carryOut), handWritten: theirs.flatMap((file) => file ?? []) };
}

export function uninstall(setup: Setup, repo: Repo | undefined): FileChange[] {
  if (repo) expectOwnSettings(repo, setup);
  const receipt = readReceipt(setup.name, repo);
  const edits = [...byFile(setup.parts(repo))].map(([file, parts]): Edit => {
    const before = readExactly(file);
    const after = withoutParts(file, parts, before, receipt[keyOf(repo, file)]);
    if (repo && after !== before) expectInside(repo, file);
    if (after !== before) expectWritable(file);
    return { file, parts, before, after };
  });
  const changes = edits.map(carryOut);
  for (const { file } of edits) removeEmptyFolders(file, receipt[keyOf(repo, file)]?.folders ?? 0);
  if (repo) exclude(repo, setup.name, []);
  // A user can have several config folders for one client, and the others' installs remain.
  const others = Object.entries(receipt).filter(([key]) => !repo && !edits.some(({ file }) => file === key));
  writeReceipt(setup.name, repo, Object.fromEntries(others));
  return changes;
}

/** The file that holds the user's own version of a part. A repo's entry would override a global one, so that counts too. */
export function handWrittenFor(part: Part, setup: Setup): string | undefined {
  const candidates = [part, ...setup.parts(undefined).filter(({ name }) => name === part.name)];
  if (isInstalled(part)) return undefined;
  return candidates.find(({ file, isHandWritten }) => attempt(() => isHandWritten?.(readExactly(file) ?? "")))?.file;
}

/** True of a repo of dotfiles, whose settings for the client are the very file that holds for every repo. */
export function holdsGlobalSettings(repo: Repo, setup: Setup): boolean {
  const [own, global] = [repo, undefined].map((scope) => setup.parts(scope)[0]?.file);
  return own !== undefined && global !== undefined && realPath(own) === realPath(global);
}

function expectOwnSettings(repo: Repo, setup: Setup): void {
  if (holdsGlobalSettings(repo, setup))
    throw new UserError(
      `this repo's ${setup.title} settings are your own, which hold for every repo.`,
      "Add --global.",
    );
}

function byFile(parts: Part[]): Map<string, [Part, ...Part[]]> {
  const files = new Map<string, [Part, ...Part[]]>();
  for (const part of parts) {
    const others = files.get(part.file);
    files.set(part.file, others ? [...others, part] : [part]);
  }
  return files;
}

const strip = (parts: Part[], text: string): string => parts.reduceRight((rest, part) => part.remove(rest), text);

/** What the file is once we are out of it: as we found it, unless the user has changed it since. */
function withoutParts(file: string, parts: Part[], text: string | undefined, receipt: FileReceipt | undefined) {
  if (text === undefined) return undefined;
  const stripped = naming(file, () => strip(parts, text));
  if (stripped === text) return text;
  const isUntouched = stripped === receipt?.stripped;
  if (isUntouched && receipt.original !== undefined) return receipt.original;
  // We create no link, so the file is the user's now.
  if (isSymlink(file)) return stripped;
  // A client may have laid out a file of ours anew.
  const isHollow = receipt && receipt.original === undefined && /^\s*(?:\{\s*\}\s*)?$/.test(stripped);
  const isBlank = stripped === (parts[0]?.blank ?? "");
  return isUntouched || isHollow || isBlank ? undefined : stripped;
}

function carryOut({ file, parts, before, after, isShared }: Edit): FileChange {
  const report = { file, parts: parts.map(({ name }) => name), isShared };
  if (after === before) return { ...report, change: "none" };
  if (after === undefined) remove(file);
  else save(file, after);
  return { ...report, change: after === undefined ? "removed" : before === undefined ? "created" : "changed" };
}
