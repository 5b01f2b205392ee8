// Puts a client's parts into its files, and takes them out. Nothing is written until every file has been understood.
import { isUserError, messageOf, UserError } from "../../../core/errors.ts";
import { attempt, realPath } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { isSymlink } from "../../git/install/disk.ts";
import { hide, isShared, reveal } from "./exclude.ts";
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
import { backUp, type ClientFile, type Receipt, readReceipt, removeEmptyFolders, writeReceipt } from "./receipt.ts";
import type { Flags, Part, Setup } from "./setup.ts";

export interface FileChange {
  file: string;
  parts: Part["name"][];
  change: "created" | "changed" | "removed" | "none";
  /** In a repo: whether it is meant to be committed. */
  isShared?: boolean;
  /** Holds the file as it was before. */
  backup?: string;
}

export interface Changes {
  files: FileChange[];
  /** Why the file of an optional part was left as it is. */
  faults: string[];
}

interface Target extends ClientFile {
  parts: [Part, ...Part[]];
}

interface Edit extends Target {
  /** `undefined` is no file. */
  before: string | undefined;
  after: string | undefined;
  receipt: Receipt | undefined;
  isShared?: boolean;
}

/** `handWritten` are the files in which the user has registered the MCP server by hand. */
export function install(setup: Setup, repo: Repo | undefined, flags: Flags): Changes & { handWritten: string[] } {
  const parts = setup.parts(repo, flags);
  const handWritten = parts.flatMap((part) => handWrittenFor(part, setup) ?? []);
  const wanted = parts.filter((part) => !handWrittenFor(part, setup));
  const { edits, faults } = plan(setup, repo, wanted, planInstall);
  // These come first, so that an install that is cut short can still be undone, and commits no path.
  for (const edit of edits) {
    writeReceipt(edit, edit.receipt);
    if (edit.repo && edit.parts[0].isPersonal && !edit.isShared) hide(edit.repo, edit.client, edit.file);
  }
  const files = edits.map(carryOut);
  for (const edit of edits) if (edit.repo && !edit.parts[0].isPersonal) reveal(edit.repo, edit.parts[0]);
  return { files, faults, handWritten };
}

export function uninstall(setup: Setup, repo: Repo | undefined): Changes {
  const { edits, faults } = plan(setup, repo, setup.parts(repo), planUninstall);
  const files = edits.map(carryOut);
  for (const edit of edits) {
    removeEmptyFolders(edit.file, edit.receipt?.folders ?? 0);
    if (edit.repo) reveal(edit.repo, edit.parts[0]);
    writeReceipt(edit, undefined);
  }
  return { files, faults };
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

export const clientFileOf = (setup: Setup, repo: Repo | undefined, { file, checkout }: Part): ClientFile => ({
  client: setup.name,
  repo: checkout ?? repo,
  file,
});

/** One edit for each file that the parts lie in. */
function plan(setup: Setup, repo: Repo | undefined, parts: Part[], planOne: (target: Target) => Edit) {
  if (repo && holdsGlobalSettings(repo, setup))
    throw new UserError(
      `this repo's ${setup.title} settings are your own, which hold for every repo.`,
      "Add --global.",
    );
  const edits: Edit[] = [];
  const faults: string[] = [];
  for (const part of parts) {
    const [first, ...others] = parts.filter(({ file }) => file === part.file);
    if (part !== first) continue;
    try {
      const edit = planOne({ ...clientFileOf(setup, repo, part), parts: [part, ...others] });
      if (edit.after !== edit.before) {
        if (edit.repo) expectInside(edit.repo, edit.file);
        expectWritable(edit.file);
      }
      edits.push(edit);
    } catch (error) {
      if (!part.isOptional || !isUserError(error)) throw error;
      faults.push(`The ${part.name} is as it was: ${messageOf(error)}`);
    }
  }
  return { edits, faults };
}

function planInstall(target: Target): Edit {
  const { repo, file, parts } = target;
  if (repo) expectInside(repo, file);
  const { before, after: original, receipt: earlier } = planUninstall(target);
  const shared = repo && !parts[0].program && isShared(repo, parts[0]);
  const program = repo && shared ? sharedProgram(repo) : personalProgram();
  const start = before || (parts[0].blank ?? "");
  const after = naming(file, () => parts.reduce((text, part) => part.add(text, part.program ?? program), start));
  const folders = Math.max(earlier?.folders ?? 0, missingFolders(file).length);
  const receipt = { original, stripped: strip(parts, after, original), folders };
  return { ...target, before, after, receipt, isShared: shared };
}

function planUninstall(target: Target): Edit {
  const before = readExactly(target.file);
  const receipt = readReceipt(target);
  const after = before === undefined ? undefined : withoutParts(target, before, receipt);
  return { ...target, before, after, receipt };
}

const strip = (parts: Part[], text: string, original: string | undefined): string =>
  parts.reduceRight((rest, part) => part.remove(rest, original), text);

/** What the file is once we are out of it: as we found it, unless the user has changed it since. */
function withoutParts({ file, parts }: Target, text: string, receipt: Receipt | undefined): string | undefined {
  const stripped = naming(file, () => strip(parts, text, receipt?.original));
  if (stripped === text) return text;
  const isUntouched = stripped === receipt?.stripped;
  if (isUntouched && receipt.original !== undefined) return receipt.original;
  // We create no link, so the file is the user's now.
  if (isSymlink(file)) return stripped;
  // A client may have laid out a file of ours anew.
  const isHollow = receipt && receipt.original === undefined && /^\s*(?:\{\s*\}\s*)?$/.test(stripped);
  const isBlank = stripped === (parts[0].blank ?? "");
  return isUntouched || isHollow || isBlank ? undefined : stripped;
}

function carryOut(edit: Edit): FileChange {
  const { file, parts, before, after } = edit;
  const report = { file, parts: parts.map(({ name }) => name), isShared: edit.isShared };
  if (after === before) return { ...report, change: "none" };
  const backup = parts[0].isBackedUp && before !== undefined ? backUp(edit, before) : undefined;
  if (after === undefined) remove(file);
  else save(file, after);
  return { ...report, change: after === undefined ? "removed" : before === undefined ? "created" : "changed", backup };
}
