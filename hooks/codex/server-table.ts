// The MCP servers in Codex's config.toml. A table is added at the end and cut out by its lines, which leaves every
// comment in place. The parser then confirms that nothing else has changed.
import { isDeepStrictEqual } from "node:util";
import { parse, stringify, TomlError } from "smol-toml";
import { attempt } from "../../core/files.ts";
import { SERVER, type ServerTable } from "../agent/install/server-part.ts";
import { appendLines, cutLines } from "../agent/install/text.ts";
import { asObject, type JsonObject } from "../agent/json.ts";

const KEY = "mcp_servers";
/** Our table or one inside it, up to its last line that is no comment. Comments below belong to what follows. */
const OUR_TABLE = new RegExp(
  String.raw`(?<=^\uFEFF?)[ \t]*\[${KEY}\.${SERVER}(?:\.[^\]\n]+)?\].*(?:(?:\r?\n[ \t]*(?:#.*)?)*\r?\n[ \t]*[^\s#[].*)*(?:\r?\n)?`,
  "gm",
);

export function readToml(text: string): JsonObject {
  try {
    return parse(text.replace(/^\uFEFF/, ""), { integersAsBigInt: "asNeeded" });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new Error(`${error.message.split("\n")[0]}, on line ${error.line}`, { cause: error });
  }
}

export const tomlTable: ServerTable = {
  read: (text) => readToml(text)[KEY],
  set(text, entry) {
    const table = (fields: unknown) => stringify({ [KEY]: { [SERVER]: fields } }).trim();
    const present = asObject(readToml(text)[KEY])[SERVER];
    if (present && table(present) === table(entry)) return text;
    return confirmed(text, appendLines(withoutOurs(text), table(entry).split("\n")));
  },
  remove: (text) => confirmed(text, withoutOurs(text)),
};

function withoutOurs(text: string): string {
  const tables = [...text.matchAll(OUR_TABLE)];
  return tables.reduceRight((rest, table) => cutLines(rest, table.index, table.index + table[0].length), text);
}

function confirmed(before: string, after: string): string {
  const others = (text: string) => {
    const settings = readToml(text);
    return { ...settings, [KEY]: { ...asObject(settings[KEY]), [SERVER]: undefined } };
  };
  if (
    after !== before &&
    isDeepStrictEqual(
      attempt(() => others(after)),
      others(before),
    )
  )
    return after;
  throw new Error(`write each of its servers as a table of its own, such as [${KEY}.NAME]`);
}
