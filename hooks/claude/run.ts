// Turns a Claude Code hook into one of core's agent events, and what plugins say into the client's JSON.
import type { AgentEvent } from "../../core/api/agent.ts";
import type { Catalog } from "../../core/api/config.ts";
import { messageOf } from "../../core/errors.ts";
import { attempt, isRealFolder } from "../../core/files.ts";
import { isInitialised, type Location, locate } from "../../core/location.ts";
import { Workspace } from "../../core/workspace.ts";
import { claudeClient } from "./client.ts";
import { isFromMachine, type Payload, safeId, startReason, text, toolCall } from "./payload.ts";
import { contextSize } from "./transcript.ts";

/** One character more, and the client hands the model a short preview in its place. */
const MAX_CONTEXT = 10_000;

interface Answer {
  said: string[];
  refusals: string[];
  warnings: string[];
}

/** Returns what to print, if anything. Throwing lets the call through too. */
export async function runClaudeHook(payload: Payload, catalog: Catalog): Promise<object | undefined> {
  const [name, session] = [text(payload.hook_event_name), safeId(payload.session_id)];
  const cwd = text(payload.cwd) ?? process.cwd();
  const location = activeLocation(cwd) ?? activeLocation(process.env.CLAUDE_PROJECT_DIR);
  if (!name || !session || !location) return undefined;

  const answer: Answer = { said: [], refusals: [], warnings: [] };
  const warn = (message: string) => void answer.warnings.push(message);
  try {
    const project = await Workspace.open(location, { catalog, policy: "run", client: claudeClient, warn });
    const event: AgentEvent = {
      project,
      session,
      subagent: safeId(payload.agent_id),
      cwd,
      say: (words) => void answer.said.push(words),
      contextSize: () => contextSize(payload),
    };
    await dispatch(name, payload, project, event, (reason) => void answer.refusals.push(reason));
  } catch (error) {
    warn(messageOf(error));
  }
  return toOutput(name, answer);
}

export function activeLocation(folder: string | undefined): Location | undefined {
  const location = folder ? attempt(() => locate(folder)) : undefined;
  if (!location?.repo || !isRealFolder(location.folder)) return undefined;
  // Starting a team is as much consent as `orch init`, though only for the sessions that it launches.
  return process.env.ORCH_REPO === location.repo.commonDir || isInitialised(location) ? location : undefined;
}

async function dispatch(
  name: string,
  payload: Payload,
  project: Workspace,
  event: AgentEvent,
  refuse: (reason: string) => void,
) {
  switch (name) {
    case "SessionStart":
    case "SubagentStart":
      return project.fire("start", { ...event, reason: startReason(payload) });
    case "UserPromptSubmit": {
      const prompt = text(payload.prompt);
      const midTurn = continuesTurn(event, text(payload.prompt_id));
      return prompt && !isFromMachine(prompt) ? project.fire("prompt", { ...event, text: prompt, midTurn }) : undefined;
    }
    case "PreToolUse":
      return project.fire("toolCall", { ...event, call: toolCall(payload), refuse });
    case "PostToolUse":
      return project.fire("toolResult", { ...event, call: toolCall(payload) });
    case "Stop":
      return project.fire("stop", { ...event, hold: refuse });
  }
}

/** A message sent in mid-turn differs from any other only in carrying the running turn's id. */
function continuesTurn({ project, session }: AgentEvent, turn: string | undefined): boolean {
  const sessions = project.state.child("sessions");
  const running = sessions.read(`${session}.turn`)?.toString();
  if (turn && turn !== running) sessions.write(`${session}.turn`, turn);
  return turn !== undefined && turn === running;
}

function toOutput(hookEventName: string, { said, refusals, warnings }: Answer): object | undefined {
  const reason = refusals.join("\n\n").slice(0, MAX_CONTEXT);
  const specific = {
    ...(said.length > 0 && { additionalContext: said.join("\n\n").slice(0, MAX_CONTEXT) }),
    // Never "allow", which would skip the user's permission prompt.
    ...(reason && hookEventName === "PreToolUse" && { permissionDecision: "deny", permissionDecisionReason: reason }),
  };
  // The user sees warnings. On every tool call that would be noise.
  const showsWarning = warnings.length > 0 && ["SessionStart", "UserPromptSubmit"].includes(hookEventName);
  const output = {
    ...(Object.keys(specific).length > 0 && { hookSpecificOutput: { hookEventName, ...specific } }),
    ...(reason && hookEventName === "Stop" && { decision: "block", reason }),
    ...(showsWarning && { systemMessage: `orch: ${warnings[0]}` }),
  };
  return Object.keys(output).length > 0 ? output : undefined;
}
