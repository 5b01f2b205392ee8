// Checks the arguments of a command that is called with JSON: as an MCP tool, or by another plugin.
import { type Argument, type Arguments, absentValue, type Command, type Values } from "./api/command.ts";
import { UserError } from "./errors.ts";

const EXPECTED = { string: "a string", number: "a number", boolean: "true or false", list: "a list of strings" };

/** Fills in those left out, as the command line does. A key that the command does not declare is passed over. */
export function checkedArguments({ args = {} }: Command, given: Record<string, unknown>): Values<Arguments> {
  return Object.fromEntries(Object.entries(args).map(([name, spec]) => [name, toValue(name, spec, given[name])]));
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
