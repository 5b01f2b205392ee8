// What a client supplies in order to run our agent hooks. Everything else in this folder is the same for all clients.
import type { AgentClient, ContextSize, StartEvent, ToolCall } from "../../core/api/agent.ts";
import type { JsonObject } from "./json.ts";
import type { SessionMemory } from "./memory.ts";

export interface Adapter {
  client: AgentClient;
  /** The most that the client passes on to the model from one hook, in bytes: Codex counts those, and none counts more. */
  maxText: number;
  /** True of events whose reply cannot add to the model's context. What is said then goes with the next that can. */
  isMuteOn?(event: HookEvent): boolean;
  /**
   * Reads what the client sent to the hook. `undefined` for anything that we do not act on.
   * @param event The name that the hook was registered under, which some clients leave out of the payload.
   */
  parse(payload: JsonObject, event?: string): HookCall | undefined;
  /** Puts the answer in the client's terms. `undefined` prints nothing. */
  reply(answer: Answer, payload: JsonObject): object | undefined;
  /** Whether the client also runs our hooks from a wider scope than this one, so that these must do nothing. */
  isDoubled?(scope: HookScope, payload: JsonObject): boolean;
}

/** Where a hook is registered. */
export type HookScope = "global" | "repo" | "plugin";

export type HookEvent =
  | { name: "start"; reason: StartEvent["reason"] }
  /** `text` is absent if no person wrote the prompt. `turn` is the client's id for the turn, where it has one. */
  | { name: "prompt"; text?: string; turn?: string }
  /** `task` is the prompt of a subagent that the call starts. `result` is the call's, in the client's own shape. */
  | { name: "toolCall" | "toolResult"; call: ToolCall; task?: string; result?: unknown }
  | { name: "stop" };

export interface HookCall {
  event: HookEvent;
  /** The ids as the client gave them. Without a session nothing runs, which lets an installer try a hook safely. */
  session?: string;
  subagent?: string;
  cwd?: string;
  /** The folder that the session was started in. It is used when the agent has moved out of the repo. */
  startFolder?: string;
  contextSize?(): ContextSize | undefined;
  /** For a client that has no event for it: whether the session has been compacted since this was last asked. */
  wasCompacted?(memory: SessionMemory): boolean;
}

/** All that the plugins had to say about one event. A part is absent when there is nothing in it. */
export interface Answer {
  /** To add to the model's context. */
  context?: string;
  /** To add to the task of the subagent that the call starts. */
  forSubagent?: string;
  /** Why the tool call must not run. */
  refusal?: string;
  /** Why the agent must not stop yet. */
  hold?: string;
  /** To show to the user. */
  warning?: string;
}
