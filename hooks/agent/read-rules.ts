// What the clients' rules on reading have in common. A client applies them to its own tools, and not to what a hook,
// a server or a command prints, so we read them as it does.
import fs from "node:fs";
import path from "node:path";
import { attempt, realPath } from "../../core/files.ts";
import { asObject, type JsonObject } from "./json.ts";

/** Whether the agent may not freely read the file at an absolute path. A rule that only asks counts: we cannot ask. */
export type Denies = (file: string) => boolean;

/** @param folders Where the session may have been started, the outermost first. */
export type RuleReader = (folders: readonly string[]) => Promise<Denies[]>;

/** A settings file's text, through symlinks and without a byte order mark. "" where there is none. */
export function readRuleFile(file: string): string {
  return (fs.existsSync(file) && attempt(() => new TextDecoder().decode(fs.readFileSync(file)))) || "";
}

/** JSON in which comments are allowed. What stands before a mistake is kept. */
export async function parseSettings(text: string): Promise<JsonObject> {
  return text ? asObject((await import("jsonc-parser")).parse(text)) : {};
}

/** A file's path below a folder, with forward slashes. `undefined` if it lies elsewhere. */
export function pathBelow(folder: string, file: string): string | undefined {
  const relative = path.relative(folder, file).split(path.sep).join("/");
  return /^\.\.(?:\/|$)/.test(relative) || path.isAbsolute(relative) ? undefined : relative;
}

/** Lines of a `.gitignore`, as if that file stood in `folder`. */
export async function ignoreRules(folder: string, lines: readonly string[]): Promise<Denies[]> {
  if (!lines.some(Boolean)) return [];
  const list = (await import("ignore")).default({ allowRelativePaths: true }).add(lines.join("\n"));
  const base = realPath(folder);
  return [
    (file) => {
      const relative = pathBelow(base, file);
      return relative ? list.ignores(relative) : false;
    },
  ];
}

/** An absolute pattern, as its fixed folder, with symlinks resolved, and the rest. */
export function splitAtWildcard(pattern: string): { folder: string; rest: string } {
  const fixed = /^[^*?[{]*(?=\/)/.exec(pattern)?.[0] ?? "";
  return { folder: realPath(path.resolve(`${fixed}/`)), rest: pattern.slice(fixed.length + 1) };
}

export const stringsIn = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string");
