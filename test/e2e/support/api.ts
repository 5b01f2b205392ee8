// A scripted stand-in for the Messages API. It proves what reaches the model, never that a model would obey.
import http from "node:http";
import { onTestFinished } from "vitest";

export const tool = (name, input) => ({ tool: name, input });
export const bash = (command) => tool("Bash", { command });

/**
 * `script(request)` gives the model's next move: a string, a `tool(…)`, `{ status }` for an HTTP error, or any of these
 * as `{ reply, tokens }` to stage the context size. A request has `text` (all of it), `result` (the newest tool result,
 * as `{ text, isError }`) and `body`. Side jobs and compactions are answered without asking the script.
 */
export async function scriptedApi(script) {
  const api = { url: "", requests: [], compactions: 0 };
  let count = 0;
  const server = http.createServer(async (incoming, response) => {
    const raw = Buffer.concat(await incoming.toArray()).toString();
    if (!/^\/v1\/messages(?:\?|$)/.test(incoming.url)) return response.writeHead(404).end("{}");
    const body = JSON.parse(raw);
    let move = "ok";
    if (
      stringsOf(body.messages.slice(-2)).includes("<summary>") &&
      /summar(?:y|ize) of the conversation/i.test(stringsOf(body.messages.slice(-2)))
    ) {
      api.compactions++;
      move = "<summary>Work is under way.</summary>";
    } else if (body.tools?.length) {
      const request = { body, text: stringsOf([body.system, body.messages]), result: newestResult(body) };
      api.requests.push(request);
      move = await script(request);
    }
    respond(response, `${++count}`, body.model, move);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  api.url = `http://127.0.0.1:${server.address().port}`;
  return api;
}

/** Plays the moves in order, and then ends every turn. */
export function inOrder(...moves) {
  return (request) => {
    const move = moves.shift() ?? "Done.";
    return typeof move === "function" ? move(request) : move;
  };
}

function stringsOf(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsOf).join("\n") : "";
}

function newestResult({ messages }) {
  const sinceReply = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const block = sinceReply.flatMap(({ content }) => content).findLast((part) => part.type === "tool_result");
  return block && { text: stringsOf(block.content), isError: block.is_error === true };
}

function respond(response, id, model, move) {
  const { reply = move, tokens = 1000 } = move;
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
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(
    Object.entries(events)
      .map(([type, data]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`)
      .join(""),
  );
}
