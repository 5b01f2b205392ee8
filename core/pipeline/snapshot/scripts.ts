// Finds the language of a file that has no extension, by the program that its first line names.
import { attempt } from "../../files.ts";
import type { StateFolder } from "../../state.ts";
import type { ActiveLanguage } from "../registries.ts";
import type { Snapshot } from "./snapshot.ts";

const SAVED = "shebangs";
const MAX_LINE = 256;

export const hasNoExtension = (path: string): boolean => path.lastIndexOf(".") <= path.lastIndexOf("/");

/** The words of a `#!` line without folders or versions: `env python` for `#!/usr/bin/env python3.12`. */
export function shebangOf(bytes: Uint8Array): string {
  const line = /^#!(.*)/.exec(new TextDecoder().decode(bytes.subarray(0, MAX_LINE)))?.[1] ?? "";
  const words = line.split(/\s+/).map((word) => word.replace(/^.*\/|[\d.]+$/g, ""));
  // Options and variables are left out, since their values may be secrets and the result is stored.
  return words.filter((word) => /^\w[\w-]*$/.test(word)).join(" ");
}

export function languageOfScript(shebang: string, languages: readonly ActiveLanguage[]): ActiveLanguage | undefined {
  const words = shebang.split(" ");
  return languages.find(({ language }) => language.interpreters?.some((name) => words.includes(name)));
}

/** Each file's shebang, by path. They are remembered by content, so that a run reads only the files that are new. */
export function readShebangs(paths: readonly string[], snapshot: Snapshot, state: StateFolder): Map<string, string> {
  if (paths.length === 0) return new Map();
  const saved = attempt(() => new Map<string, string>(JSON.parse(String(state.read(SAVED))))) ?? new Map();
  const idOf = (path: string) => snapshot.id(path) ?? "";
  const unread = paths.filter((path) => typeof saved.get(idOf(path)) !== "string");
  const nextContent = snapshot.reader(unread);
  for (const path of unread) {
    const content = nextContent();
    saved.set(idOf(path), Buffer.isBuffer(content) ? shebangOf(content) : "");
  }
  if (unread.length > 0) state.write(SAVED, JSON.stringify(paths.map((path) => [idOf(path), saved.get(idOf(path))])));
  return new Map(paths.map((path) => [path, saved.get(idOf(path))]));
}
