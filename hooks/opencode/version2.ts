// The plugin API of OpenCode 2, in which a plugin registers its hooks.
import type { Relay } from "./relay.ts";

interface ToolUse {
  tool: string;
  sessionID: string;
  input: unknown;
  /** Absent before the call, and after one that failed. */
  result?: { content?: string | object[] };
}

interface SessionHooks {
  prompt: { sessionID: string; prompt: { text: string } };
  compaction: { sessionID: string };
}

export interface Context {
  location: { directory: string };
  session: {
    get(query: { sessionID: string }): Promise<{ parentID?: string }>;
    hook<Name extends keyof SessionHooks>(name: Name, handle: (event: SessionHooks[Name]) => unknown): Promise<unknown>;
  };
  tool: { hook(name: "execute.before" | "execute.after", handle: (use: ToolUse) => unknown): Promise<unknown> };
}

export async function setUpVersion2({ session, tool: tools }: Context, orch: Relay): Promise<void> {
  const seen = new Set<string>();
  await session.hook("prompt", async ({ sessionID, prompt }) => {
    // The client may load its plugins only after it has created the first session.
    if (!seen.has(sessionID)) orch.started(sessionID, (await session.get({ sessionID })).parentID);
    seen.add(sessionID);
    const context = await orch.prompt(sessionID, prompt.text);
    if (context) prompt.text += `\n\n${context}`;
  });
  await session.hook("compaction", ({ sessionID }) => orch.compacted(sessionID));
  await tools.hook("execute.before", ({ sessionID, tool, input }) => orch.toolCall(sessionID, tool, input));
  await tools.hook("execute.after", async (use) => {
    const context = await orch.toolResult(use.sessionID, use.tool, use.input, use.result?.content);
    if (!context || !use.result) return;
    const { content = [] } = use.result;
    const parts = typeof content === "string" ? [{ type: "text", text: content }] : content;
    use.result = { ...use.result, content: [...parts, { type: "text", text: context }] };
  });
}
