// Passes the events of OpenCode's sessions to our hook's command.
import { execFile } from "node:child_process";
import { attempt } from "../../core/files.ts";
import { programPath } from "../../core/programs.ts";
import type { Answer } from "../agent/adapter.ts";
import { parseObject } from "../agent/json.ts";

const TIMEOUT_MS = 20_000;

export type Relay = ReturnType<typeof relay>;

export function relay(directory: string, command: string[]) {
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
    started(id: string, parent: string | undefined): void {
      if (parent) parents.set(id, parents.get(parent) ?? parent);
      underWay.set(id, ask("start", id));
    },
    compacted: (id: string): void => void underWay.set(id, ask("compacted", id)),
    /** Returns what to add to the prompt. */
    prompt: async (id: string, text: string) => (await ask("prompt", id, { text })).context,
    /** Throws to refuse the call. */
    async toolCall(id: string, tool: string, args: unknown): Promise<void> {
      const { refusal } = await ask("toolCall", id, { tool, args });
      if (refusal) throw new Error(refusal);
    },
    /** Returns what to add to the result. */
    toolResult: async (id: string, tool: string, args: unknown, output: unknown) =>
      (await ask("toolResult", id, { tool, args, output })).context,
  };
}

/** A hook that fails has nothing to say, which lets the call through. */
async function runHook([name = "", ...args]: string[], payload: object): Promise<Answer> {
  const program = /[\\/]/.test(name) ? name : attempt(() => programPath(name));
  if (!program) return {};
  return new Promise((resolve) => {
    const options = { timeout: TIMEOUT_MS, windowsHide: true };
    const child = execFile(program, args, options, (_error, stdout) => resolve(parseObject(stdout)));
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  });
}
