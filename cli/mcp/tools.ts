// Derives an MCP tool from a command's argument schema.
import type { Tool } from "@modelcontextprotocol/server";
import { type Argument, type Arguments, type Command, UserError, type Values } from "orchestration-kit";
import { checkedArguments } from "../../core/arguments.ts";

export const toolName = (command: Command): string => command.name.replace(" ", "_");

export function toTool(command: Command): Tool {
  const specs = Object.entries(command.args ?? {}).filter(([, { mcp }]) => mcp !== false);
  const required = specs.filter(([, spec]) => spec.required).map(([name]) => name);
  return {
    name: toolName(command),
    description: command.description,
    inputSchema: {
      type: "object",
      properties: Object.fromEntries(specs.map(([name, spec]) => [name, toProperty(spec)])),
      ...(required.length > 0 && { required }),
      additionalProperties: false,
    },
    ...(command.readOnly && { annotations: { readOnlyHint: true, openWorldHint: false } }),
  };
}

function toProperty({ type, description, choices, default: fallback }: Argument) {
  const item = { type: type === "list" ? "string" : type, ...(choices && { enum: [...choices] }) };
  return {
    ...(type === "list" ? { type: "array", items: item } : item),
    description,
    ...(fallback !== undefined && { default: fallback }),
  };
}

/** Checks a call's arguments, and fills in those left out as the command line does. */
export function toValues(command: Command, given: Record<string, unknown>): Values<Arguments> {
  const names = Object.keys(command.args ?? {});
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const remedy = names.length > 0 ? `Use one of: ${names.join(", ")}.` : "It takes none.";
    throw new UserError(`${toolName(command)} has no argument ${JSON.stringify(unknown)}.`, remedy);
  }
  return checkedArguments(command, given);
}
