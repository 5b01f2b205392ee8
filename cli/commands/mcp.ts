import { once } from "node:events";
import fs from "node:fs";
import { Writable } from "node:stream";
import { isInitialised, locate } from "../../core/location.ts";
import { openQuietly } from "../open.ts";
import { ownCommand } from "../own-command.ts";
import { warn } from "../terminal.ts";

export const mcp = ownCommand({
  name: "mcp",
  description: "Serve the queries to an MCP client, over stdio",
  topic: "setup",
  args: {
    dir: { type: "string", positional: true, description: "a folder of the repo (default: this one)" },
    tools: {
      type: "string",
      choices: ["queries", "all"],
      default: "all",
      description: "only the queries, or also the tools for handoffs, walks and teams",
    },
  },
  examples: ["claude mcp add orch -- orch mcp --tools queries"],
  async run({ dir = ".", tools }) {
    // A wrong folder should stop the server from starting, and not fail every call.
    locate(dir);
    const cwd = fs.realpathSync.native(dir);
    const { serve } = await import("../mcp/server.ts");
    serve({
      // A client starts this unasked, in any repo, so a config runs only where someone has run `orch init`.
      async open() {
        const location = locate(cwd);
        return openQuietly(location, isInitialised(location) ? "trusted" : "none");
      },
      openDefaults: () => openQuietly(locate(cwd), "none"),
      onlyQueries: tools === "queries",
      cwd,
      input: process.stdin,
      output: reserveStdout(),
      warn,
    });
    // A command is over when `run` resolves. This one lasts until the client has gone and every answer is out.
    await once(process, "beforeExit");
  },
  format: () => "",
});

/** Returns the only way left to stdout. What a config or a plugin logs goes to stderr from here on. */
function reserveStdout(): Writable {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  const reserved = new Writable({ write: (chunk, _encoding, done) => void write(chunk, done) });
  process.stdout.on("error", (error) => reserved.destroy(error));
  return reserved;
}
