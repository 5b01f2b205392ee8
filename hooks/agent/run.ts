// Runs one hook for any client: hands the event to the plugins, and collects what they say.
import type { AgentEvent } from "../../core/api/agent.ts";
import type { Catalog } from "../../core/api/config.ts";
import { usualPolicy } from "../../core/config/configuration.ts";
import { takeNotice } from "../../core/config/notice.ts";
import { messageOf } from "../../core/errors.ts";
import { Workspace } from "../../core/workspace.ts";
import type { Adapter, HookEvent } from "./adapter.ts";
import { consentedLocation } from "./consent.ts";
import { type JsonObject, safeId } from "./json.ts";
import { SessionMemory } from "./memory.ts";

/** Returns what to print, if anything. A broken config or plugin gives a warning, and never blocks the agent. */
export async function runAgentHook(
  adapter: Adapter,
  payload: JsonObject,
  catalog: Catalog,
  registeredAs?: string,
): Promise<object | undefined> {
  const hook = adapter.parse(payload, registeredAs);
  const session = safeId(hook?.session);
  if (!hook || !session) return undefined;
  const cwd = hook.cwd ?? process.cwd();
  const location = consentedLocation(cwd) ?? consentedLocation(hook.startFolder);
  if (!location) return undefined;

  const memory = new SessionMemory(location, session);
  const isMute = adapter.isMuteOn?.(hook.event);
  const unsaid = hook.subagent ? `${safeId(hook.subagent)}.unsaid` : "unsaid";
  const said = isMute === false ? [memory.take(unsaid) ?? []].flat() : [];
  const objections: string[] = [];
  const forSubagent: string[] = [];
  const warnings: string[] = [];
  const warn = (message: string) => void warnings.push(message);
  const { name } = hook.event;
  // The same warning on every tool call would bury the user in noise.
  const reachesUser = (name === "start" || name === "prompt") && !isSubagentStart(hook.event);
  try {
    const policy = usualPolicy(location);
    const project = await Workspace.open(location, { catalog, policy, client: adapter.client, warn });
    const notice = reachesUser && takeNotice(location, project.configuration.settings, "client");
    if (notice) warnings.unshift(notice);
    const common: AgentEvent = {
      project,
      session,
      subagent: safeId(hook.subagent),
      cwd,
      say: (text) => void said.push(text),
      room: () => adapter.maxText - said.reduce((sum, text) => sum + text.length + 2, 0),
      unreadable: async (paths) => (await hook.unreadable?.(location.root, paths)) ?? [],
      contextSize: () => hook.contextSize?.(),
    };
    if (hook.wasCompacted?.(memory)) await project.fire("start", { ...common, reason: "compact" });
    await dispatch(project, hook.event, common, {
      memory,
      object: (reason) => void objections.push(reason),
      add: (text) => void forSubagent.push(text),
    });
  } catch (error) {
    warn(messageOf(error));
  }

  const joined = (texts: string[]) => texts.join("\n\n").slice(0, adapter.maxText) || undefined;
  if (isMute && said.length > 0) memory.write(unsaid, joined([memory.read(unsaid) ?? [], said].flat()) ?? "");
  if (name === "stop" && objections.length > 0) memory.write("hold", joined(objections) ?? "");
  const answer = {
    context: isMute ? undefined : joined(said),
    forSubagent: joined(forSubagent),
    [name === "stop" ? "hold" : "refusal"]: joined(objections),
    warning: reachesUser && warnings.length > 0 ? `orch: ${warnings[0]}` : undefined,
  };
  return adapter.reply(answer, payload);
}

const isSubagentStart = (event: HookEvent): boolean => event.name === "start" && event.reason === "subagent";

interface Replies {
  memory: SessionMemory;
  object(reason: string): void;
  add(text: string): void;
}

async function dispatch(project: Workspace, event: HookEvent, common: AgentEvent, { memory, object, add }: Replies) {
  switch (event.name) {
    case "start":
      return project.fire("start", { ...common, reason: event.reason });
    case "prompt": {
      const { text } = event;
      if (common.subagent) return text ? briefSubagent(project, common, text) : undefined;
      const midTurn = continuesTurn(memory, event.turn);
      // Some clients hand our reason for holding the agent back as a prompt, which must not count as a new task.
      if (!text || text === memory.take("hold")) return undefined;
      return project.fire("prompt", { ...common, text, midTurn });
    }
    case "toolCall": {
      const delegation = event.task === undefined ? undefined : { task: event.task, add };
      return project.fire("toolCall", { ...common, call: event.call, refuse: object, delegation });
    }
    case "toolResult":
      return project.fire("toolResult", { ...common, call: event.call });
    case "stop":
      return project.fire("stop", { ...common, hold: object });
  }
}

/** Some clients tell of a subagent's task as its first prompt. Plugins see the same delegation as from any other. */
function briefSubagent(project: Workspace, common: AgentEvent, task: string): Promise<void> {
  const call = { kind: "other", name: "subagent" } as const;
  return project.fire("toolCall", { ...common, call, refuse: () => {}, delegation: { task, add: common.say } });
}

/** A message sent in mid-turn differs from any other only in carrying the running turn's id. */
function continuesTurn(memory: SessionMemory, turn: string | undefined): boolean {
  const running = memory.read("turn");
  if (turn && turn !== running) memory.write("turn", turn);
  return turn !== undefined && turn === running;
}
