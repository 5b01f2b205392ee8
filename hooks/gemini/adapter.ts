// Gemini CLI's hook protocol, translated to and from the shared agent layer.
import { FOLDER } from "../../core/location.ts";
import type { Adapter, Answer, HookEvent } from "../agent/adapter.ts";
import { workingFolder } from "../agent/calls.ts";
import { hookedClient } from "../agent/client.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { yieldsToGlobal } from "../agent/scope.ts";
import { globalSettingsFile } from "./places.ts";
import { toolCall } from "./tools.ts";
import { wasCompacted } from "./transcript.ts";

const START_REASONS = ["startup", "resume", "clear"] as const;
/** What another hook said at the start of a headless session comes back as a part of the first prompt. */
const HOOK_CONTEXT = /<hook_context>.*?<\/hook_context>/gs;
/** The client escapes both signs in all that a hook says, and an edit that quoted the escapes would match nothing. */
const ABOUT_ESCAPES = "Above, &lt; and &gt; stand for the less-than and greater-than signs that the files hold.";
const ABOUT_MAPS = `Search ${FOLDER}/ with run_shell_command: read_file and grep_search skip it.`;

export const geminiAdapter: Adapter = {
  client: hookedClient("gemini", "/clear"),
  maxText: 10_000,
  // A start can carry text, but the client then leaves the first prompt out of a resumed session.
  isMuteOn: ({ name }) => name !== "prompt" && name !== "toolResult",
  parse(payload) {
    const event = eventOf(payload);
    if (!event) return undefined;
    const isShell = payload.tool_name === "run_shell_command";
    return {
      event,
      session: asText(payload.session_id),
      cwd: workingFolder(payload.cwd, isShell && asObject(payload.tool_input).dir_path),
      startFolder: asText(payload.cwd),
      wasCompacted: (memory) => event.name !== "toolCall" && wasCompacted(asText(payload.transcript_path), memory),
    };
  },
  reply,
  isDoubled: yieldsToGlobal("gemini", globalSettingsFile),
};

function eventOf(payload: JsonObject): HookEvent | undefined {
  const name = asText(payload.tool_name) ?? "";
  const input = asObject(payload.tool_input);
  switch (payload.hook_event_name) {
    case "SessionStart":
      return { name: "start", reason: START_REASONS.find((reason) => reason === payload.source) ?? "resume" };
    case "BeforeAgent":
      return { name: "prompt", text: asText(payload.prompt)?.replace(HOOK_CONTEXT, "") };
    case "BeforeTool":
      return {
        name: "toolCall",
        call: toolCall(name, input),
        task: name === "invoke_agent" ? asText(input.prompt) : undefined,
      };
    case "AfterTool":
      // A subagent's calls look like its parent's, so a read does not show that the session holds those lines.
      return {
        name: "toolResult",
        call: name === "read_file" ? { kind: "other", name } : toolCall(name, input),
        result: payload.tool_response,
      };
    case "AfterAgent":
      return { name: "stop" };
    default:
      return undefined;
  }
}

function reply({ context, forSubagent, refusal, hold, warning }: Answer, payload: JsonObject): object | undefined {
  const reason = refusal ?? hold;
  if (reason) return { decision: "deny", reason };
  if (!context && !forSubagent && !warning) return undefined;
  const input = asObject(payload.tool_input);
  const hookSpecificOutput = {
    hookEventName: payload.hook_event_name,
    additionalContext: context && explained(context),
    // This replaces the whole input, though the client's reference says that the two are merged.
    tool_input: forSubagent && { ...input, prompt: `${input.prompt}\n\n${forSubagent}` },
  };
  return { hookSpecificOutput, systemMessage: warning };
}

function explained(context: string): string {
  const notes = [/[<>]/.test(context) && ABOUT_ESCAPES, context.includes(`${FOLDER}/`) && ABOUT_MAPS];
  return [context, ...notes].filter(Boolean).join("\n\n");
}
