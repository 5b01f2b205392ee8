// Follows a test command to the named scripts and the script files that it runs.
import path from "node:path";
import picomatch from "picomatch";
import { ECOSYSTEMS } from "../../../../engine/ecosystems/index.ts";
import type { Diff } from "./diff.ts";

export interface Reach {
  /** Every word of the command and of what it runs. The names of the scripts that it calls are among them. */
  words: Set<string>;
  /** The files that it runs as programs, or gives to one as its config. */
  programs: Set<string>;
}

const INTERPRETER = /^(?:(?:ba|z|da)?sh|source|\.|exec|env|node|tsx|ts-node|bun|deno|run|python[\d.]*|ruby|perl|php)$/;
const TAKES_FILE = /^(?:-[cfr]|--(?:config|require|import|file|settings))$/;
const SHELL_SCRIPT = /^#!.*\b(?:ba|z|da)?sh\b/;

/** As things stood before the change. */
export async function reachOf(command: string, diff: Diff): Promise<Reach> {
  const reach: Reach = { words: new Set(), programs: new Set() };
  const scripts = await scriptsNear(diff);
  const pending = [{ folder: ".", text: command }];
  for (const { folder, text } of pending) {
    for (const word of wordsOf(text)) reach.words.add(word);
    for (const file of programsIn(text, folder).filter((each) => !reach.programs.has(each))) {
      reach.programs.add(file);
      const source = (await diff.before(file)) ?? "";
      if (file.endsWith(".sh") || SHELL_SCRIPT.test(source)) pending.push({ folder, text: source });
    }
    for (const script of scripts) {
      if (!isCalled(script.name, reach)) continue;
      scripts.delete(script);
      pending.push(script);
    }
  }
  return reach;
}

/** npm runs `pretest` and `posttest` with `test`, and `run-s "test:*"` names scripts by a glob. */
export function isCalled(name: string, { words }: Reach): boolean {
  if (words.has(name) || words.has(name.replace(/^(?:pre|post)/, ""))) return true;
  return [...words].some((word) => /^\w[\w:-]*\*+$/.test(word) && picomatch.isMatch(name, word));
}

/** The named scripts of the folders that hold a changed file. No others can lead to one, but by way of `..`. */
async function scriptsNear(diff: Diff) {
  const ancestorsOf = (file: string): string[] =>
    file === "." ? [] : [file, ...ancestorsOf(path.posix.dirname(file))];
  const folders = new Set([".", ...diff.files.flatMap((file) => ancestorsOf(path.posix.dirname(file)))]);
  const found = new Set<{ folder: string; name: string; text: string }>();
  for (const folder of folders) {
    for (const { file, read } of ECOSYSTEMS.flatMap(({ scripts }) => scripts ?? [])) {
      const source = await diff.before(path.posix.join(folder, file));
      for (const [name, text] of Object.entries(read(source?.replace(/^\uFEFF/, "") ?? "")))
        found.add({ folder, name, text });
    }
  }
  return found;
}

const wordsOf = (text: string): string[] => text.match(/[^\s"'`;&|()<>=]+/g) ?? [];

function programsIn(text: string, start: string): string[] {
  let folder = start;
  const programs: string[] = [];
  // `$(dirname "$0")/x.sh` and `$ROOT/x.sh` cannot be worked out, so they are read as starting in the working folder.
  const plain = text.replace(/\$(?:\([^()]*\)|\{\w+\}|\w+)"?\//g, "./").replace(/(?<!\S)\w+=\S*/g, "");
  for (const words of plain.split(/[;&|\n()]/).map(wordsOf)) {
    if (words[0] === "cd") folder = path.posix.join(folder, words[1] ?? ".");
    let isProgram = true;
    for (const word of words.map((each) => each.replace(/^@/, ""))) {
      if (isProgram) programs.push(path.posix.join(folder, word));
      const leadsToProgram: boolean = INTERPRETER.test(path.posix.basename(word)) || TAKES_FILE.test(word);
      isProgram = leadsToProgram || (isProgram && word.startsWith("-"));
    }
  }
  return programs;
}
