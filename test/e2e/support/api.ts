// A scripted stand-in for each client's API. It proves what reaches the model, never that a model would obey.
import http from "node:http";
import { onTestFinished } from "vitest";
import { gemini } from "./protocols/gemini.ts";
import { messages } from "./protocols/messages.ts";
import { responses } from "./protocols/responses.ts";

const PROTOCOLS = [messages, responses, gemini];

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
    const protocol = PROTOCOLS.find(({ path }) => path.test(incoming.url));
    if (!protocol) return response.writeHead(404).end("{}");
    const body = JSON.parse(raw);
    const { isCompaction, hasTools = body.tools?.length > 0, text, result } = protocol.read(body);
    let move = "ok";
    if (isCompaction) {
      api.compactions++;
      move = protocol.summary ?? "<summary>Work is under way.</summary>";
    } else if (hasTools) {
      const request = { body, text, result };
      api.requests.push(request);
      move = await script(request);
    }
    const { reply = move, tokens = 1000 } = move;
    protocol.respond(response, { id: `${++count}`, url: incoming.url, model: body.model, reply, tokens });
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
