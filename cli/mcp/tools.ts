// Derives an MCP tool from a command's argument schema.
import type { Tool } from "@modelcontextprotocol/server";
import { type Argument, type Arguments, type Command, UserError, type Values } from "orchestration-kit";
import { absentValue } from "../../core/api/command.ts";

const EXPECTED = { string: "a string", number: "a number", boolean: "true or false", list: "a list of strings" };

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
  const specs = command.args ?? {};
  const names = Object.keys(specs);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const remedy = names.length > 0 ? `Use one of: ${names.join(", ")}.` : "It takes none.";
    throw new UserError(`${toolName(command)} has no argument ${JSON.stringify(unknown)}.`, remedy);
  }
  return Object.fromEntries(Object.entries(specs).map(([name, spec]) => [name, toValue(name, spec, given[name])]));
}

function toValue(name: string, spec: Argument, given: unknown): Values<Arguments>[string] {
  const { type, choices } = spec;
  // Models send `null` for what they leave out, and a bare string for a list of one.
  const value = type === "list" && typeof given === "string" ? [given] : (given ?? spec.default);
  if (value === undefined || (type === "list" && Array.isArray(value) && value.length === 0)) {
    if (spec.required) throw new UserError(`${name} is missing.`, `Give ${EXPECTED[type]}: ${spec.description}.`);
    return absentValue(spec);
  }
  const isItem = (item: unknown) =>
    typeof item === (type === "list" ? "string" : type) && (!choices || choices.includes(item as string));
  const isValid = type === "list" ? Array.isArray(value) && value.every(isItem) : isItem(value);
  if (isValid) return value as Values<Arguments>[string];
  const remedy = choices ? `Use one of: ${choices.join(", ")}.` : `Give ${EXPECTED[type]}.`;
  throw new UserError(`${name} cannot be ${JSON.stringify(value)}.`, remedy);
}
