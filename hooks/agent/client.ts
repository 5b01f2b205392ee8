import type { AgentClient } from "../../core/api/agent.ts";
import { UserError } from "../../core/errors.ts";

/** What plugins are told of a client that runs our hooks, and whose sessions we do not launch. */
export function hookedClient(name: string, clearCommand: string): AgentClient {
  return {
    name,
    clearCommand,
    callingSession: () => undefined,
    processId: () => process.ppid,
    async launcher() {
      throw new UserError(
        `orch cannot launch sessions of ${name}.`,
        "Run `orch team` in a terminal, with Claude Code.",
      );
    },
  };
}
