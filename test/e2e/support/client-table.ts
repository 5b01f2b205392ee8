// Each client but Claude Code: how to run it, its own words for the tools, and where it differs from the rest.
import { tool } from "./api.ts";
import { codex, copilot, gemini, opencode, opencode2 } from "./other-clients.ts";

export const TASK = "fix the `total` shown in the Cart component";
export const PROTOCOL = "In this repo, a search of the source";

export const CLIENTS = {
  codex: {
    run: codex,
    isSandboxed: true,
    shell: (cmd) => tool("exec_command", { cmd }),
    read: (file) => tool("exec_command", { cmd: `cat ${file}` }),
    query: (name, input) => tool(`mcp__orch.${name}`, input),
  },
  gemini: {
    run: gemini,
    // It compacts only turns that have ended, and only if their summary is shorter.
    earlierTurn: {
      moves: [tool("run_shell_command", { command: "seq 5000" }), "Done."],
      flags: ["--resume", "latest"],
    },
    shell: (command) => tool("run_shell_command", { command }),
    read: (file_path) => tool("read_file", { file_path }),
    query: (name, input) => tool(`mcp_orch_${name}`, input),
  },
  opencode: {
    run: opencode,
    hasInstructions: true,
    shell: (command) => tool("bash", { command, description: "Run" }),
    read: (filePath) => tool("read", { filePath }),
    query: (name, input) => tool(`orch_${name}`, input),
  },
  opencode2: {
    run: opencode2,
    installedAs: "opencode",
    errorIn: (text) => JSON.parse(text).error.message,
    hasInstructions: true,
    shell: (command) => tool("shell", { command }),
    read: (path) => tool("read", { path }),
    // The model reaches an MCP server only through a script.
    query: (name, input) => tool("execute", { code: `return await tools.orch.${name}(${JSON.stringify(input)})` }),
  },
  copilot: {
    run: copilot,
    hasInstructions: true,
    shell: (command) => tool("bash", { command, description: "Run" }),
    read: (path) => tool("view", { path }),
    query: (name, input) => tool(`orch-${name}`, input),
  },
};

export const timesIn = (text, part) => text.split(part).length - 1;
