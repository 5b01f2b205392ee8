import os from "node:os";
import path from "node:path";

export const HOOKS = "hooks/orch.json";

export const copilotHome = (): string => path.resolve(process.env.COPILOT_HOME || path.join(os.homedir(), ".copilot"));

export const globalHooksFile = (): string => path.join(copilotHome(), HOOKS);
