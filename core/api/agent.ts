/** An agent's session, in terms that hold for any client. Each client's adapter translates to them. */
import type { Project } from "./project.ts";

export interface ContextSize {
  tokens: number;
  /** The size at which the client compacts, where that is known. */
  compactsAt?: number;
}

export interface AgentEvent {
  project: Project;
  /** Survives a compaction and a resume. Safe to use as a file name. */
  session: string;
  /** Set inside a subagent, which shares its parent's `session`. Safe to use as a file name. */
  subagent?: string;
  cwd: string;
  /** Adds text to the agent's context. */
  say(text: string): void;
  /**
   * A hook has a few seconds, and then sends what has been said. This text is added only in that case, so call it before
   * slow work, and with "" after it.
   */
  sayIfLate(text: string): void;
  /** How many more bytes the client will take from this event. What is said beyond that is cut. */
  room(): number;
  /** The repo paths among these that the user's rules keep the agent from reading freely. Say nothing of what they hold. */
  unreadable(paths: readonly string[]): Promise<string[]>;
  /** `undefined` where it cannot be read. */
  contextSize(): ContextSize | undefined;
}

export interface StartEvent extends AgentEvent {
  reason: "startup" | "resume" | "clear" | "compact" | "fork" | "subagent";
}

export interface PromptEvent extends AgentEvent {
  text: string;
  /** It was sent while the agent was still working on an earlier one. */
  midTurn: boolean;
  /**
   * Set where no person wrote it, by the plugin that did, in a tap with a `stage` below 0. Such a prompt gets no
   * workflow and does not close the gate. `task` is the part of it that assigns work on the code, if there is one.
   */
  automated?: { task?: string };
}

/** Paths and patterns are as the agent wrote them. */
export type ToolCall =
  /** Without `lines`, it reads as much as the client gives at once. */
  | { kind: "read"; path: string; lines?: [first: number, last: number] }
  /** One patch can change several files. `paths` has them all, and `path` is the first. */
  | { kind: "edit"; path: string; paths: string[] }
  | { kind: "glob"; pattern: string; path?: string }
  | { kind: "search"; pattern: string; path?: string; glob?: string; fileType?: string; ignoresCase?: boolean }
  /** Without `shell`, the command is for a POSIX shell. */
  | { kind: "shell"; command: string; shell?: "powershell" }
  | { kind: "explore" }
  /** One of our commands, called as an MCP tool. */
  | { kind: "command"; name: string; args: Record<string, unknown> }
  | { kind: "other"; name: string };

export interface ToolCallEvent extends AgentEvent {
  call: ToolCall;
  /** Blocks the call, and tells the agent why. */
  refuse(reason: string): void;
  /** Set where the call starts a subagent, which sees nothing of this session but its task. */
  delegation?: { task: string; add(text: string): void };
}

export interface ToolResultEvent extends AgentEvent {
  call: ToolCall;
  /** What a shell command or a search printed, where the client says. */
  output?: string;
}

export interface StopEvent extends AgentEvent {
  /** Keeps the agent working, and tells it why. */
  hold(reason: string): void;
}

export interface StatusLineEvent {
  project: Project;
  contextSize(): ContextSize | undefined;
  /** Adds a few words to the line. */
  show(text: string): void;
}

/** What plugins may ask of the agent's client, so that none needs to know its protocol. */
export interface AgentClient {
  name: string;
  /** What the user types to get a fresh session. */
  clearCommand: string;
  /** In a command that an agent ran from its shell: the agent's session. */
  callingSession(): string | undefined;
  /** In an agent event: the id of the client's process, which outlasts the sessions that it runs. */
  processId(): number;
  launcher(): Promise<Launcher>;
}

/** Says how to run a session, and reads what it printed. It starts no process itself. */
export interface Launcher {
  /** The client's usual name on PATH. */
  command: string;
  /** An `undefined` variable is to be unset. An unattended session takes its prompt on standard input. */
  prepare(request: SessionRequest): { args: string[]; env: Record<string, string | undefined> };
  /** From the end of the file that holds an unattended session's output, while it runs. */
  peek(output: string): { contextTokens?: number; isRateLimited: boolean };
  /** From all of that file, once the process has ended. */
  report(output: string): TurnReport;
  /** From all of that file, while the session runs: what it did last, and what it has used. */
  progress(output: string): { activity?: Activity; usage?: TokenUse };
  /** What one line of that file shows the session saying or doing. */
  activities(line: string): Activity[];
}

export interface Activity {
  kind: "says" | "does" | "error";
  text: string;
}

export interface TokenUse {
  model: string;
  /** Tokens of all kinds, as the number of plain input tokens that would cost as much. */
  weight: number;
}

/** A call that needed the user's approval. */
export interface Denial {
  call: string;
  /** The rule that would allow it, where one is enough. */
  grant?: string;
  /** The rules that would allow it together, where it takes several. */
  grants?: string[];
  /** The simple commands that a shell call is made of. */
  commands?: string[];
}

export interface SessionRequest {
  /** A UUID. */
  session: string;
  isResumed: boolean;
  cwd: string;
  /** Standing instructions, fixed for the life of the session. */
  brief: string;
  /** These four are in the client's own terms. */
  model?: string;
  effort?: string;
  permissionMode?: string;
  allowedTools: string[];
  /** The first words of shell commands that need no approval, and of those that may never run. */
  allowedCommands: string[];
  forbiddenCommands: string[];
  /** Files outside `cwd` that it may read. */
  readable?: string[];
  /** The command line of our MCP server, and those of our commands that need no approval as its tools. */
  tools?: { server: string[]; commands: string[] };
  /** Commands of ours that it is not shown as tools. */
  hiddenTools?: string[];
  /** How long a command may run before the client ends it. */
  commandLimitMs?: number;
  /** It goes on from a copy of `session`, leaves that as it is, and can only read. */
  isReadOnlyFork?: boolean;
  /** From denials that the user has overruled. */
  grants: string[];
  /** The client must not compact at or near this size. */
  handsOverAt: number;
  /** Keep the prompt cached for an hour. */
  longCache: boolean;
  budgetUsd?: number;
  /** For a session in the user's terminal. While it is idle, it runs `wake`, and takes a turn if that succeeds. */
  attended?: { prompt?: string; wake: string[] };
}

export interface TurnReport {
  /** Absent if the process ended without saying how. */
  ending?: "done" | "rate-limited" | "out-of-budget" | "failed";
  /** With `rate-limited`, which means waiting: the API was down or out of reach, and no limit was met. */
  isOutage?: boolean;
  /** With `isOutage`: the API refused the key, the login or the credit, which only the user can mend. */
  isAccountRefused?: boolean;
  /** What this turn used. */
  usage?: TokenUse;
  /** The model replied at least once, so the session can be resumed. */
  replied: boolean;
  /** The last reply, or the error. */
  text?: string;
  /** What the session has cost, in this turn and all earlier ones. */
  sessionCostUsd?: number;
  contextTokens?: number;
  /** When a rate limit lifts, where that is known. */
  retryAt?: number;
  denials: Denial[];
}
