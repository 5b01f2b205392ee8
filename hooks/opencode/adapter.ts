// Reads what `plugin.ts` sends from inside OpenCode. Both ends are ours, so the answer goes back as it is.
import type { Adapter, HookEvent } from "../agent/adapter.ts";
import { workingFolder } from "../agent/calls.ts";
import { hookedClient } from "../agent/client.ts";
import { asObject, asText, type JsonObject } from "../agent/json.ts";
import { yieldsToGlobal } from "../agent/scope.ts";
import { globalPluginFile } from "./places.ts";
import { toolCall } from "./tools.ts";

export const opencodeAdapter: Adapter = {
  client: hookedClient("opencode", "/new"),
  maxText: 10_000,
  isMuteOn: ({ name }) => name !== "prompt" && name !== "toolResult",
  parse(payload, registeredAs) {
    const event = eventOf(registeredAs, payload);
    const [session, subagent, startFolder] = [payload.session, payload.subagent, payload.directory].map(asText);
    return (
      event && {
        event,
        session,
        subagent,
        startFolder,
        cwd: workingFolder(startFolder, asObject(payload.args).workdir),
      }
    );
  },
  reply: (answer) => answer,
  isDoubled: yieldsToGlobal("opencode", globalPluginFile),
};

function eventOf(name: string | undefined, payload: JsonObject): HookEvent | undefined {
  switch (name) {
    case "start":
      return { name, reason: payload.subagent ? "subagent" : "startup" };
    case "compacted":
      return { name: "start", reason: "compact" };
    case "prompt":
      return { name, text: asText(payload.text) };
    case "toolCall":
    case "toolResult":
      return { name, call: toolCall(asText(payload.tool) ?? "", asObject(payload.args)), result: payload.output };
    default:
      return undefined;
  }
}
