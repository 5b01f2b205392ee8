import os from "node:os";
import path from "node:path";

export const SETTINGS = ".gemini/settings.json";

export const globalSettingsFile = (): string => path.resolve(process.env.GEMINI_CLI_HOME || os.homedir(), SETTINGS);
