// From a call that the client denied to the permission rules that would allow it.
import { parse, type SyntaxNode } from "unbash";
import type { Denial } from "../../core/api/agent.ts";
import { attempt } from "../../core/files.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";

/** The client's deny rule would beat any grant. */
const PUSH = /(?:^|[;&|(])\s*git\s+(?:-[Cc]\s+\S+\s+)*push\b/m;

const ruleFor = (tool: string, target: string) => `${tool}(${target.replace(/[\\()]/g, "\\$&")})`;

/** Path rules are gitignore patterns, in which `[id]` would stand for one letter. */
export const pathRule = (tool: "Read" | "Edit", file: string): string =>
  ruleFor(tool, `/${file.replace(/[[\]*?\\]/g, "\\$&")}`);

/** The grant is as narrow as the client's rules allow. Where it would have to be wider than the call, there is none. */
export function toDenial({ tool_name, tool_input }: JsonObject): Denial {
  const tool = String(tool_name);
  const input = asObject(tool_input);
  const [command, file, url] = [input.command, input.file_path ?? input.notebook_path, input.url].map(asText);
  const call = `${tool}: ${command ?? file ?? url ?? JSON.stringify(input)}`;
  if (tool === "Bash" || tool === "PowerShell") return { call, ...grantsFor(tool, command ?? "") };
  if (file) return { call, grant: pathRule(tool === "Read" ? tool : "Edit", file) };
  if (tool === "WebFetch") return { call, grant: attempt(() => `WebFetch(domain:${new URL(url ?? "").hostname})`) };
  return { call, grant: tool };
}

/** The client matches each part of a compound command alone, so a rule for the whole would never apply. */
function grantsFor(tool: string, command: string): Omit<Denial, "call"> {
  if (!command || PUSH.test(command)) return {};
  const commands = tool === "Bash" ? partsOf(parse(command), command) : [command];
  if (!commands?.length) return {};
  // In a rule, a star matches anything.
  if (commands.some((part) => part.includes("*"))) return { commands };
  const grants = [...new Set(commands.map((part) => ruleFor(tool, part)))];
  return grants.length === 1 ? { commands, grant: grants[0] } : { commands, grants };
}

/** The simple commands, without their redirections. `undefined` for loops and the like, which no rule covers. */
function partsOf(node: SyntaxNode, source: string): string[] | undefined {
  switch (node.type) {
    case "Statement":
      return partsOf(node.command, source);
    case "Script":
    case "AndOr":
    case "Pipeline": {
      const parts = node.commands.map((each) => partsOf(each, source));
      return parts.every((part) => part !== undefined) ? parts.flat() : undefined;
    }
    case "Command": {
      const assignments = node.prefix.filter(({ type }) => type === "Assignment");
      const words = [...assignments, ...(node.name ? [node.name] : []), ...node.args];
      return [words.map(({ pos, end }) => source.slice(pos, end)).join(" ")];
    }
    default:
      return undefined;
  }
}
