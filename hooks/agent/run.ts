// Runs one hook for any client: hands the event to the plugins, and collects what they say.
import type { AgentEvent } from "../../core/api/agent.ts";
import type { Catalog } from "../../core/api/config.ts";
import { usualPolicy } from "../../core/config/configuration.ts";
import { takeNotice } from "../../core/config/notice.ts";
import { messageOf } from "../../core/errors.ts";
import { generateInBackground } from "../../core/pipeline/background.ts";
import { type ReadRules, Workspace } from "../../core/workspace.ts";
import type { Adapter, HookEvent } from "./adapter.ts";
import { outputOf } from "./calls.ts";
import { consentedLocation } from "./consent.ts";
import type { Deadline } from "./deadline.ts";
import { type JsonObject, safeId } from "./json.ts";
import { SessionMemory } from "./memory.ts";
import { Replies } from "./replies.ts";

export interface HookRun {
  catalog: Catalog;
  /** The event's name in the client's settings. */
  registeredAs?: string;
  deadline?: Deadline;
  /** Gets the reply, if there is one. */
  send(reply: object): void;
}

/** A broken config or plugin gives a warning, and never blocks the agent. Nor does one that takes too long. */
export async function runAgentHook(adapter: Adapter, payload: JsonObject, run: HookRun): Promise<void> {
  const { catalog, deadline } = run;
  const hook = adapter.parse(payload, run.registeredAs);
  const session = safeId(hook?.session);
  if (!hook || !session) return;
  const cwd = hook.cwd ?? process.cwd();
  const location = consentedLocation(cwd) ?? consentedLocation(hook.startFolder);
  if (!location) return;

  const memory = new SessionMemory(location, session);
  const replies = new Replies(adapter, hook, memory);
  const finish = () => {
    const reply = adapter.reply(replies.answer(), payload);
    if (reply) run.send(reply);
  };
  let hasMapped = false;
  deadline?.onPassing(() => {
    replies.cutShort();
    finish();
    // Otherwise each hook after a large checkout would start the same work, and none would finish it.
    if (hasMapped) generateInBackground(location.root);
  });
  const beforeMapping = () => {
    hasMapped = true;
    deadline?.enforce();
  };

  try {
    const { client } = adapter;
    const policy = usualPolicy(location);
    const project = await Workspace.open(location, { catalog, policy, client, warn: replies.warn, beforeMapping });
    const { settings } = project.configuration;
    if (settings.plugins.some(({ options, taps }) => !options && taps.includes(hook.event.name))) deadline?.enforce();
    const notice = replies.reachesUser && takeNotice(location, settings, "client");
    if (notice) replies.warnFirst(notice);
    const unreadable: ReadRules = async (paths) =>
      (await import("../read-rules.ts")).readRulesOf([client.name], location.root, [hook.startFolder, cwd])(paths);
    project.obey(unreadable);
    const common: AgentEvent = {
      project,
      session,
      subagent: safeId(hook.subagent),
      cwd,
      say: replies.say,
      sayIfLate: replies.sayIfLate,
      room: replies.room,
      unreadable,
      contextSize: () => hook.contextSize?.(),
    };
    if (hook.wasCompacted?.(memory)) await project.fire("start", { ...common, reason: "compact" });
    await dispatch(project, hook.event, common, replies, memory);
  } catch (error) {
    replies.warn(messageOf(error));
  }
  // Otherwise it could pass while the reply is being sent, and send a second.
  deadline?.cancel();
  finish();
}

async function dispatch(
  project: Workspace,
  event: HookEvent,
  common: AgentEvent,
  replies: Replies,
  memory: SessionMemory,
) {
  const { object, tellSubagent: add } = replies;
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
      return project.fire("toolResult", { ...common, call: event.call, output: outputOf(event.call, event.result) });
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
