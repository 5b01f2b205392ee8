import type { OwnCommand } from "../own-command.ts";

/** By first word. The other commands come from plugins. */
export const OWN_COMMANDS: Record<string, () => Promise<OwnCommand[]>> = {
  init: async () => [(await import("./init.ts")).init],
  generate: async () => [(await import("./generate.ts")).generate],
  status: async () => [(await import("./status.ts")).status],
  inspect: async () => [(await import("./inspect.ts")).inspect],
  mcp: async () => [(await import("./mcp.ts")).mcp],
  statusline: async () => [(await import("./statusline.ts")).statusline],
  install: async () => (await import("./agents.ts")).installCommands,
  plugin: async () => [(await import("./plugin-new.ts")).pluginNew, (await import("./plugin-test.ts")).pluginTest],
  uninstall: async () => [
    (await import("./uninstall.ts")).uninstallGit,
    ...(await import("./agents.ts")).uninstallCommands,
  ],
};
