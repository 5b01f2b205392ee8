// Serves a project's commands as MCP tools.
import type { Readable, Writable } from "node:stream";
import { type CallToolResult, ProtocolError, ProtocolErrorCode, Server } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { type Command, isUserError, messageOf, packageVersion } from "orchestration-kit";
import type { Workspace } from "../../core/workspace.ts";
import { clientsCalled } from "../../hooks/read-rules.ts";
import { underRules, withNotice } from "../answer.ts";
import { toolName, toTool, toValues } from "./tools.ts";

const INSTRUCTIONS = `These tools answer from a map of the repo that is brought up to the working tree on every call.
context takes names, or the task in plain words, and prints the code itself.
refs lists every use of a symbol, trace what it calls, and impact what a change can break.`;

export interface ServeOptions {
  /** Called for every request, since a project maps once and the config may change. */
  open(): Promise<Workspace>;
  /** Opens the project without its config, to list tools while that is broken. */
  openDefaults(): Promise<Workspace>;
  /** Every tool's description goes into every session, so most users want only the few that answer questions. */
  onlyQueries: boolean;
  /** What paths in arguments are relative to. */
  cwd: string;
  input: Readable;
  output: Writable;
  warn(message: string): void;
}

export function serve(options: ServeOptions): void {
  serveStdio(() => createServer(options), {
    transport: new StdioServerTransport(options.input, options.output),
    onerror: (error) => options.warn(messageOf(error)),
  });
}

function createServer(options: ServeOptions): Server {
  const server = new Server(
    { name: "orch", version: packageVersion() },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );
  server.setRequestHandler("tools/list", async () => {
    // A client lists once. Were that to fail, the agent would never hear what is wrong with the config.
    const project = await options.open().catch(options.openDefaults);
    return { tools: (await served(project, options)).map(toTool) };
  });
  server.setRequestHandler("tools/call", ({ params }) =>
    call(params.name, params.arguments ?? {}, server.getClientVersion()?.name, options).catch((error: unknown) => {
      if (error instanceof ProtocolError) throw error;
      return result(isUserError(error) ? error.message : `${params.name} failed: ${messageOf(error)}`, true);
    }),
  );
  return server;
}

async function call(name: string, given: Record<string, unknown>, client: string | undefined, options: ServeOptions) {
  const { open, cwd } = options;
  const project = await open();
  const commands = await served(project, options);
  const command = commands.find((one) => toolName(one) === name);
  if (!command) {
    const message = `There is no tool ${JSON.stringify(name)}. Use one of: ${commands.map(toolName).join(", ")}.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const args = toValues(command, given);
  const asker = { clients: command.seesAll ? [] : clientsCalled(client), cwd };
  const data = await underRules(project, asker, () => command.run(args, { project, cwd }));
  const notices = command.isPiped?.(args) ? (command.notices?.(data, args) ?? []) : [];
  const text = [command.format(data, args), ...notices].join("\n");
  // Some model APIs refuse an empty text.
  return result(withNotice(text, project) || "Done.", command.failed?.(data) === true);
}

const served = async (project: Workspace, { onlyQueries }: ServeOptions): Promise<Command[]> =>
  (await project.commands()).filter(({ mcp, searchesMaps }) => mcp !== false && (searchesMaps || !onlyQueries));

const result = (text: string, isError: boolean): CallToolResult => ({
  content: [{ type: "text", text }],
  ...(isError && { isError }),
});
