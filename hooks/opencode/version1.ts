// The plugin API of OpenCode 1, in which a plugin returns its hooks.
import type { Relay } from "./relay.ts";

interface Part {
  id: string;
  type: string;
  text?: string;
  /** The client's mark on text that no person wrote. */
  synthetic?: boolean;
}

interface ToolUse {
  tool: string;
  sessionID: string;
  args?: object;
}

/** A built-in tool gives `output`, and an MCP server's gives `content`. */
interface ToolOutput {
  output?: string;
  content?: object[];
}

interface BusEvent {
  type: string;
  properties: { sessionID: string; info?: { parentID?: string } };
}

export function version1Hooks(orch: Relay): object {
  return {
    async event({ event: { type, properties } }: { event: BusEvent }) {
      if (type === "session.created") orch.started(properties.sessionID, properties.info?.parentID);
      if (type === "session.compacted") orch.compacted(properties.sessionID);
    },
    async "chat.message"({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) {
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      const last = typed.at(-1);
      if (!last) return;
      const context = await orch.prompt(sessionID, typed.map(({ text }) => text).join("\n"));
      // Parts are kept in the order of their ids.
      if (context) parts.push({ ...last, id: `${last.id}orch`, text: context, synthetic: true });
    },
    "tool.execute.before": ({ tool, sessionID }: ToolUse, { args }: { args: object }) =>
      orch.toolCall(sessionID, tool, args),
    async "tool.execute.after"({ tool, sessionID, args }: ToolUse, result: ToolOutput | undefined) {
      const context = await orch.toolResult(sessionID, tool, args, result?.output);
      if (!context || !result) return;
      if (result.content) result.content.push({ type: "text", text: context });
      else result.output = `${result.output}\n\n${context}`;
    },
  };
}
