export function stringsOf(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(stringsOf).join("\n") : "";
}

/** Server-sent events, each given as its type and its data. */
export function sendEvents(response, events) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(events.map(([type, data]) => `event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`).join(""));
}
