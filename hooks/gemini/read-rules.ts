// Gemini CLI's `.geminiignore`, and the further ignore files that its settings name.
import path from "node:path";
import { asObject } from "../agent/json.ts";
import { ignoreRules, parseSettings, type RuleReader, readRuleFile, stringsIn } from "../agent/read-rules.ts";
import { globalSettingsFile, SETTINGS } from "./places.ts";

const SYSTEM_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/GeminiCli",
  win32: "C:\\ProgramData\\gemini-cli",
};

export const readRules: RuleReader = async (folders) => (await Promise.all(folders.map(rulesIn))).flat();

async function rulesIn(folder: string) {
  const systemFolder = SYSTEM_FOLDERS[process.platform] ?? "/etc/gemini-cli";
  const system = process.env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || path.join(systemFolder, "settings.json");
  const defaults =
    process.env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || path.join(path.dirname(system), "system-defaults.json");
  const files = [defaults, globalSettingsFile(), path.join(folder, SETTINGS), system];
  const settings = await Promise.all(files.map((file) => parseSettings(readRuleFile(file))));
  const filters = settings.map(({ context }) => asObject(asObject(context).fileFiltering));

  const isRespected = Object.assign({}, ...filters).respectGeminiIgnore !== false;
  const custom = filters.flatMap(({ customIgnoreFilePaths }) => stringsIn(customIgnoreFilePaths));
  // The client lets the first of the named files win, and a later line wins here.
  const names = [...(isRespected ? [".geminiignore"] : []), ...custom.reverse()];
  return ignoreRules(
    folder,
    names.map((name) => readRuleFile(path.resolve(folder, name))),
  );
}
