// OpenAI's Responses API, which Codex speaks.
import { sendEvents, stringsOf } from "./common.ts";

export const responses = {
  path: /^\/v1\/responses$/,
  read({ instructions, input, tools }) {
    const output = input.findLast(({ type }) => type.endsWith("_call_output"))?.output;
    return {
      isCompaction: stringsOf(input.at(-1)).includes("CONTEXT CHECKPOINT COMPACTION"),
      // The newer models get their tools as an item of the input.
      hasTools: tools?.length > 0 || input.some((item) => item.tools),
      text: stringsOf([instructions, input]),
      result: output && { text: stringsOf(output) },
    };
  },
  respond(response, { id, reply, tokens }) {
    const usage = { input_tokens: tokens, output_tokens: 1, total_tokens: tokens + 1 };
    sendEvents(response, [
      ["response.created", { response: { id } }],
      ["response.output_item.done", { item: itemOf(reply, `call_${id}`) }],
      ["response.completed", { response: { id, usage } }],
    ]);
  },
};

/** A tool of an MCP server is named `NAMESPACE.TOOL`. One that takes plain text, as `apply_patch` does, is "custom". */
function itemOf(reply, call_id) {
  if (!reply.tool) return { type: "message", role: "assistant", content: [{ type: "output_text", text: reply }] };
  const [name, namespace] = reply.tool.split(".").reverse();
  return typeof reply.input === "string"
    ? { type: "custom_tool_call", call_id, name, input: reply.input }
    : { type: "function_call", call_id, name, namespace, arguments: JSON.stringify(reply.input) };
}
