// Claude Code's `Read(…)` rules, under `deny` and `ask`. Each is a gitignore pattern, whose start says below which folder.

import os from "node:os";
import path from "node:path";
import { remembered } from "orchestration-kit";
import { asObject } from "../agent/json.ts";
import { type Denies, ignoreRules, type RuleReader, splitAtWildcard, stringsIn } from "../agent/read-rules.ts";
import { eachSettings } from "./compaction.ts";
import { globalSettingsFile } from "./registration.ts";

const RULE = /^Read(?:\((.*)\))?$/s;

export const readRules: RuleReader = async (folders) => {
  const lists = folders.flatMap((home) =>
    eachSettings(home)
      .flatMap(({ permissions }) => [asObject(permissions).deny, asObject(permissions).ask])
      .map((list) => rulesOf(stringsIn(list).flatMap(patternOf), home, folders)),
  );
  return (await Promise.all(lists)).flat();
};

function patternOf(rule: string): string[] {
  const found = RULE.exec(rule.trim());
  return found ? [found[1] || "**"] : [];
}

/** One list's patterns go together, since one that starts with `!` takes files out of those before it. */
async function rulesOf(patterns: string[], home: string, folders: readonly string[]): Promise<Denies[]> {
  const byFolder = new Map<string, string[]>();
  for (const pattern of patterns) {
    const { bases, line } = anchored(pattern, home, folders);
    for (const base of bases) remembered(byFolder, base, () => []).push(line);
  }
  return (await Promise.all([...byFolder].map(([folder, lines]) => ignoreRules(folder, lines)))).flat();
}

/**
 * Where it is in doubt which folder a pattern starts from, it holds below each.
 * @param home The folder for which the settings were read.
 */
function anchored(
  pattern: string,
  home: string,
  folders: readonly string[],
): { bases: readonly string[]; line: string } {
  if (pattern.startsWith("//")) {
    const absolute = process.platform === "win32" ? pattern.replace(/^\/\/(\w)\//, "$1:/") : pattern.slice(1);
    const { folder, rest } = splitAtWildcard(absolute);
    return { bases: [folder], line: `/${rest || "**"}` };
  }
  if (pattern.startsWith("~/")) return { bases: [os.homedir()], line: pattern.slice(1) };
  // A leading slash means the folder of the settings that hold the rule.
  if (pattern.startsWith("/")) return { bases: [home, path.dirname(globalSettingsFile())], line: pattern };
  // Unlike git, the client takes `secrets/**` for a folder of that name at any depth.
  return { bases: folders, line: pattern.replace(/^(!?)\.\//, "$1").replace(/^([^/!]+\/\*\*)$/, "**/$1") };
}
