import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { orchScript } from "./repo.ts";

/** The SDK's own client, connected to `orch mcp` in a folder until the test ends. */
export async function connect(folder, ...words) {
  const client = new Client({ name: "test", version: "1" });
  const errors = [];
  client.onerror = (error) => errors.push(error);
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [orchScript, "mcp", ...words],
      cwd: folder.root,
      env: folder.env,
      stderr: "ignore",
    }),
  );
  onTestFinished(() => client.close());
  return {
    client,
    errors,
    tools: async () => (await client.listTools()).tools,
    async call(name, args = {}) {
      const { content, isError = false } = await client.callTool({ name, arguments: args });
      return { text: content[0].text, isError };
    },
  };
}
