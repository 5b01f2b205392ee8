import os from "node:os";
import path from "node:path";

export const PLUGIN = "plugins/orch.js";

export const opencodeHome = (): string =>
  path.resolve(process.env.XDG_CONFIG_HOME || path.join(os.homedir(), ".config"), "opencode");

export const globalPluginFile = (): string => path.join(opencodeHome(), PLUGIN);
