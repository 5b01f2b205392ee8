// Our line in husky's committed hook files.

import fs from "node:fs";
import path from "node:path";
import type { Repo } from "../../../core/git/locate.ts";
import { shellQuote } from "../../../core/text.ts";
import * as disk from "./disk.ts";
import { HUSKY_SCRIPT_NAME, huskyScript } from "./husky-script.ts";
import { callsHook } from "./local.ts";

export interface Husky {
  /** Holds the committed hook files, such as `.husky`. */
  folder: string;
  /** Versions 5 to 8, where git runs those files itself. From version 9 it runs the wrappers in `_`. */
  legacy: boolean;
}

const MARK = "# added by orch init";
const OUR_LINE = new RegExp(`^.*${MARK}\r?\n`, "m");
const CREATED = "# Add your own commands below.\n";
const LEGACY_PREAMBLE = '#!/usr/bin/env sh\n. "$(dirname -- "$0")/_/husky.sh"\n';
const THROUGH_LEGACY_PREAMBLE = /^[\s\S]*?\n\. .*\/_\/husky\.sh.*\r?\n/;
/** husky's own hook files are shell scripts too, and up to version 8 they start with a line that CRLF breaks. */
const KEEP_LF = `${MARK}: a hook with CRLF line ends does not run\n* text=auto eol=lf\n`;
const SHEBANG = /^#!.*\r?\n/;

/** The husky that git runs, given the folder that it runs hooks from. */
export function activeHusky(repo: Repo, hooks: string): Husky | undefined {
  const legacy = path.basename(hooks) !== "_";
  const folder = legacy ? hooks : path.dirname(hooks);
  if (!disk.isInside(repo.root, folder) || disk.isInside(repo.commonDir, folder)) return undefined;
  const hasRuntime = ["h", "husky.sh"].some((name) => disk.isFile(path.join(folder, "_", name)));
  // A `.husky` that holds plain scripts, with no husky behind it, is an ordinary hooks folder.
  const isHusky = hasRuntime || (legacy ? hasLegacyFiles(folder) : path.basename(folder) === ".husky");
  return isHusky ? { folder, legacy } : undefined;
}

/** A committed `.husky` that nobody has switched on in this clone yet. The next `npm install` will. */
export function dormantHusky(repo: Repo): Husky | undefined {
  const folder = path.join(repo.root, ".husky");
  if (!disk.listFolder(folder).some((name) => name !== "_")) return undefined;
  return { folder, legacy: hasLegacyFiles(folder) };
}

function hasLegacyFiles(folder: string): boolean {
  return disk.listFolder(folder).some((name) => THROUGH_LEGACY_PREAMBLE.test(disk.readText(path.join(folder, name))));
}

function ourLine(repo: Repo, husky: Husky): string {
  const script = `./${disk.display(repo.root, path.join(husky.folder, HUSKY_SCRIPT_NAME))}`;
  const word = shellQuote(script);
  return `[ ! -f ${word} ] || . ${word} ${MARK}\n`;
}

export function isInHusky(husky: Husky, hook: string): boolean {
  const file = path.join(husky.folder, hook);
  if (husky.legacy && !disk.isExecutable(file)) return false;
  const text = disk.readText(file);
  return callsHook(text, hook) || (OUR_LINE.test(text) && disk.isFile(path.join(husky.folder, HUSKY_SCRIPT_NAME)));
}

const scriptFor = (repo: Repo, { folder }: Husky): string =>
  huskyScript(disk.display(repo.root, path.dirname(folder)) || ".");

/** Whether running the hook reaches our script, as we wrote it, before anything else that was committed. */
export function isFirstInHusky(repo: Repo, husky: Husky, hook: string): boolean {
  const read = (name: string) => withLf(disk.readText(path.join(husky.folder, name)));
  const rest = read(hook).replace(LEGACY_PREAMBLE, "").replace(SHEBANG, "");
  return rest.startsWith(ourLine(repo, husky)) && read(HUSKY_SCRIPT_NAME) === scriptFor(repo, husky);
}

/** Adds our line to each hook file that can safely take it. */
export function joinHusky(repo: Repo, husky: Husky, hooks: readonly string[]): void {
  const line = ourLine(repo, husky);
  const wanted = hooks.filter((hook) => !callsHook(disk.readText(path.join(husky.folder, hook)), hook));
  if (wanted.length === 0) return;
  const script = path.join(husky.folder, HUSKY_SCRIPT_NAME);
  const text = scriptFor(repo, husky);
  if (withLf(disk.readText(script)) !== text) disk.ensureFile(script, text);
  const attributes = path.join(husky.folder, ".gitattributes");
  if (!disk.isPresent(attributes)) disk.ensureFile(attributes, KEEP_LF);

  for (const hook of wanted) {
    const file = path.join(husky.folder, hook);
    if (!disk.isPresent(file)) {
      disk.ensureFile(file, (husky.legacy ? LEGACY_PREAMBLE : "") + line + CREATED, husky.legacy ? 0o755 : 0o644);
    } else if (disk.isFile(file) && !disk.isSymlink(file) && (!husky.legacy || disk.isExecutable(file))) {
      disk.editBytes(file, (content) => insertLine(content, disk.asBytes(line), husky));
    }
  }
}

function insertLine(text: string, line: string, husky: Husky): string {
  if (OUR_LINE.test(text)) return text;
  const preamble = THROUGH_LEGACY_PREAMBLE.exec(text)?.[0];
  // Without the preamble git runs the file by its own shebang, and it may be in any language.
  if (husky.legacy && preamble === undefined) return text;
  const head = (husky.legacy ? preamble : SHEBANG.exec(text)?.[0]) ?? "";
  return head + line + text.slice(head.length);
}

/** Takes our line out, and deletes the files that held nothing else. Returns whether there was anything to remove. */
export function leaveHusky(husky: Husky): boolean {
  const script = path.join(husky.folder, HUSKY_SCRIPT_NAME);
  const joined = disk
    .listFolder(husky.folder)
    .map((name) => path.join(husky.folder, name))
    .filter((file) => !disk.isSymlink(file) && OUR_LINE.test(disk.readText(file)));
  for (const file of joined) {
    disk.editBytes(file, (text) => text.replace(OUR_LINE, ""));
    if ([CREATED, LEGACY_PREAMBLE + CREATED].includes(withLf(disk.readText(file)))) fs.unlinkSync(file);
  }
  const attributes = path.join(husky.folder, ".gitattributes");
  if (withLf(disk.readText(attributes)) === KEEP_LF) fs.unlinkSync(attributes);
  const hadScript = disk.readText(script).includes("orch_hook");
  if (hadScript) fs.unlinkSync(script);
  return hadScript || joined.length > 0;
}

/** `core.autocrlf` checks committed files out with CRLF. */
const withLf = (text: string): string => text.replaceAll("\r\n", "\n");
