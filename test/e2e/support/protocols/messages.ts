// Anthropic's Messages API, which Claude Code speaks, and OpenCode and Copilot can.
import { sendEvents, stringsOf } from "./common.ts";

export const messages = {
  path: /^\/v1\/messages(?:\?|$)/,
  // OpenCode 2 insists on a heading of its template.
  summary: "<summary>\n## Objective\n- Work is under way.\n</summary>",
  read(body) {
    const last = stringsOf(body.messages.slice(-2));
    const isCompaction =
      /<(?:summary|overview|template)>/.test(last) && /summar(?:y|ize) (?:of )?the conversation/i.test(last);
    return { isCompaction, text: stringsOf([body.system, body.messages]), result: newestResult(body) };
  },
  respond,
};

function newestResult({ messages }) {
  const sinceReply = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const block = sinceReply.flatMap(({ content }) => content).findLast((part) => part.type === "tool_result");
  return block && { text: stringsOf(block.content), isError: block.is_error === true };
}

function respond(response, { id, model, reply, tokens }) {
  if (reply.status) {
    const error = { type: reply.status === 429 ? "rate_limit_error" : "api_error", message: "scripted" };
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    return response.end(JSON.stringify({ type: "error", error }));
  }
  const usage = {
    input_tokens: 10,
    cache_creation_input_tokens: 0,
    cache_read_input_tokens: tokens - 10,
    output_tokens: 1,
  };
  const [block, delta] = reply.tool
    ? [
        { type: "tool_use", id: `toolu_${id}`, name: reply.tool, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(reply.input) },
      ]
    : [
        { type: "text", text: "" },
        { type: "text_delta", text: reply },
      ];
  const events = {
    message_start: { message: { id: `msg_${id}`, type: "message", role: "assistant", model, content: [], usage } },
    content_block_start: { index: 0, content_block: block },
    content_block_delta: { index: 0, delta },
    content_block_stop: { index: 0 },
    message_delta: { delta: { stop_reason: reply.tool ? "tool_use" : "end_turn" }, usage: { output_tokens: 1 } },
    message_stop: {},
  };
  sendEvents(response, Object.entries(events));
}
