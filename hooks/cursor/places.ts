import os from "node:os";
import path from "node:path";

export const HOOKS = "hooks.json";

export const cursorFolder = (root = os.homedir()): string => path.join(root, ".cursor");

export const globalHooksFile = (): string => path.join(cursorFolder(), HOOKS);
