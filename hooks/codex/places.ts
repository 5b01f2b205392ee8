import os from "node:os";
import path from "node:path";

export const codexHome = (): string => path.resolve(process.env.CODEX_HOME || path.join(os.homedir(), ".codex"));

export const globalHooksFile = (): string => path.join(codexHome(), "hooks.json");
