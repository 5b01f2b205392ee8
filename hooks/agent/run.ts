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

/** Returns what to print, if anything. A broken config or plugin gives a warning, and never blocks the agent. */
export async function runAgentHook(
  adapter: Adapter,
  payload: JsonObject,
  catalog: Catalog,
): Promise<object | undefined> {
  const hook = adapter.parse(payload);
  const session = safeId(hook?.session);
  if (!hook || !session) return undefined;
  const cwd = hook.cwd ?? process.cwd();
  const location = consentedLocation(cwd) ?? consentedLocation(hook.startFolder);
  if (!location) return undefined;

  const said: string[] = [];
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
    await dispatch(project, hook.event, common, {
      object: (reason) => void objections.push(reason),
      add: (text) => void forSubagent.push(text),
    });
  } catch (error) {
    warn(messageOf(error));
  }

  const joined = (texts: string[]) => texts.join("\n\n").slice(0, adapter.maxText) || undefined;
  const answer = {
    context: joined(said),
    forSubagent: joined(forSubagent),
    [name === "stop" ? "hold" : "refusal"]: joined(objections),
    warning: reachesUser && warnings.length > 0 ? `orch: ${warnings[0]}` : undefined,
  };
  return adapter.reply(answer, payload);
}

const isSubagentStart = (event: HookEvent): boolean => event.name === "start" && event.reason === "subagent";

interface Replies {
  object(reason: string): void;
  add(text: string): void;
}

async function dispatch(project: Workspace, event: HookEvent, common: AgentEvent, { object, add }: Replies) {
  switch (event.name) {
    case "start":
      return project.fire("start", { ...common, reason: event.reason });
    case "prompt": {
      const midTurn = continuesTurn(common, event.turn);
      return event.text ? project.fire("prompt", { ...common, text: event.text, midTurn }) : undefined;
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

/** A message sent in mid-turn differs from any other only in carrying the running turn's id. */
function continuesTurn({ project, session }: AgentEvent, turn: string | undefined): boolean {
  const sessions = project.state.child("sessions");
  const running = sessions.read(`${session}.turn`)?.toString();
  if (turn && turn !== running) sessions.write(`${session}.turn`, turn);
  return turn !== undefined && turn === running;
}
