// Recognises the statements that are too simple to need a parser: most of them, in most repos.
import type { Declaration } from "./declarations.ts";
import type { Item } from "./outline.ts";

const NAME = String.raw`[A-Za-z_]\w*`;
const DOTTED = String.raw`${NAME}(?:\.${NAME})*`;
const list = (item: string) => `${item}(?:, ${item})*`;
const GENERIC = String.raw`${DOTTED}(?:\[${list(DOTTED)}\])?`;
const TYPE = String.raw`${GENERIC}(?: \| ${GENERIC})*`;
const PARAMETER = String.raw`\*{0,2}${NAME}(?:: ${TYPE})?`;
const BINDING = `${DOTTED}(?: as ${NAME})?`;

/** Each has a name, and then the rest of its signature, in which there is no value to hide. */
const FORMS: Partial<Record<Item["role"], RegExp>> = {
  def: new RegExp(String.raw`^(?:async )?def (${NAME})(\((?:${list(PARAMETER)})?\)(?: -> ${TYPE})?):$`),
  class: new RegExp(String.raw`^class (${NAME})(\(${list(GENERIC)}\))?:$`),
  assignment: new RegExp(`^(${NAME})(: ${TYPE})?(?: = 0)?$`),
  decorator: new RegExp(`^@(${DOTTED})$`),
  import: new RegExp(String.raw`^(?:from [\w.]+ )?import (?:${list(BINDING)}|\((?:\s*${BINDING},)+\s*\))$`),
};
const MAX_LENGTH = 2000;

export function readPlain({ role, code: whole, line, isBroken, block }: Item): Declaration | undefined {
  const code = block.isInit && role === "assignment" ? whole.slice("self.".length) : whole;
  const match = isBroken || code.length > MAX_LENGTH ? undefined : FORMS[role]?.exec(code);
  return match ? { name: match[1] ?? "", rest: match[2] ?? "", line } : undefined;
}
