// Google's Gemini API.
import { stringsOf } from "./common.ts";

export const gemini = {
  path: /^\/v1beta\/models\/[^:]+:(?:streamG|g)enerateContent/,
  summary: "<state_snapshot>Work is under way.</state_snapshot>",
  read({ systemInstruction, contents }) {
    const answer = contents.at(-1).parts.findLast((part) => part.functionResponse)?.functionResponse.response;
    return {
      isCompaction: stringsOf(systemInstruction).includes("<state_snapshot>"),
      text: stringsOf([systemInstruction, contents]),
      result: answer && { text: stringsOf(answer), isError: "error" in answer },
    };
  },
  respond(response, { url, reply, tokens }) {
    const part = reply.tool ? { functionCall: { name: reply.tool, args: reply.input } } : { text: reply };
    const json = JSON.stringify({
      candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
      usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 1, totalTokenCount: tokens + 1 },
    });
    const isStream = url.includes("alt=sse");
    response.writeHead(200, { "content-type": isStream ? "text/event-stream" : "application/json" });
    response.end(isStream ? `data: ${json}\n\n` : json);
  },
};
