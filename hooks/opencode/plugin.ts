// Runs inside OpenCode, which has plugins where other clients have hooks. It passes each event to our hook's command,
// so that the repo's config and our parsers run in Node, and no fault of theirs can end the session.
import { execFile } from "node:child_process";
import type { Answer } from "../agent/adapter.ts";
import { parseObject } from "../agent/json.ts";

const TIMEOUT_MS = 20_000;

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

/** @param command Runs our hook, once the event's name is added. */
export function plugin(id: string, command: string[]) {
  return { id, server: async ({ directory }: { directory: string }) => hooksFor(directory, command) };
}

function hooksFor(directory: string, command: string[]) {
  /** For each subagent's session, the user's session that it works for. */
  const parents = new Map<string, string>();
  /** The client does not wait for a plugin to handle a bus event, so the session's next hook does. */
  const underWay = new Map<string, Promise<Answer>>();

  async function ask(event: string, id: string, fields: object = {}): Promise<Answer> {
    await underWay.get(id);
    const ids = parents.has(id) ? { session: parents.get(id), subagent: id } : { session: id };
    return runHook([...command, event], { directory, ...ids, ...fields });
  }

  return {
    async event({ event: { type, properties } }: { event: BusEvent }) {
      if (type !== "session.created" && type !== "session.compacted") return;
      const [id, parent] = [properties.sessionID, properties.info?.parentID];
      if (parent) parents.set(id, parents.get(parent) ?? parent);
      underWay.set(id, ask(type === "session.created" ? "start" : "compacted", id));
    },
    async "chat.message"({ sessionID }: { sessionID: string }, { parts }: { parts: Part[] }) {
      const typed = parts.filter(({ type, synthetic }) => type === "text" && !synthetic);
      const last = typed.at(-1);
      if (!last) return;
      const { context } = await ask("prompt", sessionID, { text: typed.map(({ text }) => text).join("\n") });
      // Parts are kept in the order of their ids.
      if (context) parts.push({ ...last, id: `${last.id}orch`, text: context, synthetic: true });
    },
    async "tool.execute.before"({ tool, sessionID }: ToolUse, { args }: { args: object }) {
      const { refusal } = await ask("toolCall", sessionID, { tool, args });
      if (refusal) throw new Error(refusal);
    },
    async "tool.execute.after"({ tool, sessionID, args }: ToolUse, result: ToolOutput | undefined) {
      const { context } = await ask("toolResult", sessionID, { tool, args });
      if (!context || !result) return;
      if (result.content) result.content.push({ type: "text", text: context });
      else result.output = `${result.output}\n\n${context}`;
    },
  };
}

/** A hook that fails has nothing to say, which lets the call through. */
function runHook([program = "", ...args]: string[], payload: object): Promise<Answer> {
  return new Promise((resolve) => {
    const options = { timeout: TIMEOUT_MS, windowsHide: true };
    const child = execFile(program, args, options, (_error, stdout) => resolve(parseObject(stdout)));
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  });
}
