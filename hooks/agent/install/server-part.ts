// Our MCP server, in a client's table of servers.
import { asObject, type JsonObject } from "../json.ts";
import { OUR_SERVER } from "../mcp-tools.ts";
import { type Dialect, isRecord, readJson, removeIn, setIn } from "./json-text.ts";
import { startedOutside } from "./program.ts";
import type { Part } from "./setup.ts";

export const SERVER = "orch";
/** Tells our entry from one that the user wrote. A variable is the one place for a mark that every client accepts. */
const MARK = "ORCH_MANAGED";

/** The file's format. */
export interface ServerTable {
  read(text: string): unknown;
  set(text: string, entry: JsonObject): string;
  remove(text: string): string;
}

export function jsonTable(key: string, dialect: Dialect): ServerTable {
  return {
    read: (text) => readJson(text, dialect)[key],
    set: (text, entry) => setIn(text, [key, SERVER], entry),
    remove: (text) => removeIn(text, [key, SERVER]),
  };
}

interface ServerOptions {
  file: string;
  table: ServerTable;
  /** The client's fields for a command and its variables. By default, `command`, `args` and `env`. */
  entry?(words: string[], variables: JsonObject): JsonObject;
  /** For a client that starts its servers outside the repo: its word for the repo's folder. */
  folder?: string;
}

export const usualEntry = ([command, ...args]: string[], env: JsonObject): JsonObject => ({ command, args, env });

const variablesOf = (entry: unknown): JsonObject => asObject(asObject(entry).env ?? asObject(entry).environment);

export function serverPart({ file, table, entry = usualEntry, folder }: ServerOptions): Part {
  function servers(text: string): JsonObject {
    const all = table.read(text) ?? {};
    if (isRecord(all)) return all;
    throw new Error("its MCP servers must be a table of names");
  }

  function ours(text: string) {
    const fields = asObject(servers(text)[SERVER]);
    if (!(MARK in variablesOf(fields))) return undefined;
    const words = [fields.command, fields.args ?? []].flat().map(String);
    const at = words.indexOf("mcp");
    return { fields, program: at < 0 ? words : words.slice(0, at), rest: at < 0 ? undefined : words.slice(at) };
  }

  return {
    name: "MCP server",
    file,
    // Only the program is brought up to date. The user may have chosen other tools, or added fields.
    add(text, program) {
      const { fields = {}, rest = ["mcp", "--tools", "queries", ...(folder ? [folder] : [])] } = ours(text) ?? {};
      const words = [...(folder ? startedOutside(program, folder) : program), ...rest];
      return table.set(text, { ...fields, ...entry(words, { [MARK]: "1", ...variablesOf(fields) }) });
    },
    remove: (text) => (ours(text) ? table.remove(text) : text),
    programIn: (text) => ours(text)?.program,
    isHandWritten: (text) =>
      !ours(text) && Object.keys(servers(text)).some((name) => new RegExp(`^${OUR_SERVER}$`).test(name)),
  };
}
