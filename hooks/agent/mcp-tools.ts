/** A regular expression for the names under which a user or a client's plugin registers our MCP server. */
export const OUR_SERVER = "(?:plugin_[\\w-]+_)?(?:orch|orchestration[-_]kit)";

/** The command behind a tool that is named `mcp__SERVER__TOOL`, if the server is ours. */
export function commandOfTool(name: string): string | undefined {
  return new RegExp(`^mcp__${OUR_SERVER}__(\\w+)$`).exec(name)?.[1]?.replace("_", " ");
}
