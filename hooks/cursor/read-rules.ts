// Cursor's `.cursorignore`, and the `Read(…)` rules of its command line client.
import os from "node:os";
import path from "node:path";
import { asObject } from "../agent/json.ts";
import { ignoreRules, parseSettings, type RuleReader, readRuleFile, stringsIn } from "../agent/read-rules.ts";

export const readRules: RuleReader = async (folders) => (await Promise.all(folders.map(rulesIn))).flat();

async function rulesIn(folder: string) {
  const files = [path.join(os.homedir(), ".cursor/cli-config.json"), path.join(folder, ".cursor/cli.json")];
  const settings = await Promise.all(files.map((file) => parseSettings(readRuleFile(file))));
  const denied = settings
    .flatMap(({ permissions }) => stringsIn(asObject(permissions).deny))
    .flatMap((rule) => /^Read\((?:\.\/)?(.+)\)$/.exec(rule)?.[1]?.replace(folder, "") ?? []);
  return ignoreRules(folder, [readRuleFile(path.join(folder, ".cursorignore")), ...denied]);
}
