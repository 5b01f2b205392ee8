// Serves the page on loopback, to the holder of its address alone.
import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { isUserError, messageOf, packagePath, UserError } from "orchestration-kit";

export interface Routes {
  /** `undefined` if there is nothing by that name. */
  read(name: string, query: URLSearchParams): Promise<unknown>;
  act(request: unknown): Promise<unknown>;
}

const MAX_BODY = 1024 * 1024;
const FILES = new Map<string, [name: string, type: string]>([
  ["", ["index.html", "text/html"]],
  ["page.js", ["page.js", "text/javascript"]],
  ["page.css", ["page.css", "text/css"]],
]);
/** Were a seat's text ever taken for markup, it could still load, run and send nothing. */
const HEADERS = {
  "content-security-policy":
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** The token is in the path. A cookie would also go to every other port of this machine, such as a seat's server. */
export async function servePage(routes: Routes, port: number): Promise<{ url: string; server: http.Server }> {
  const token = randomBytes(24).toString("base64url");
  const server = http.createServer(async (request, response) => {
    const [status, type, body] = await answer(request, token, routes).catch((error) =>
      asJson(isUserError(error) ? 400 : 500, { error: messageOf(error) }),
    );
    response.writeHead(status, { ...HEADERS, "content-type": `${type}; charset=utf-8` }).end(body);
  });
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (cause) {
    throw new UserError(`port ${port} cannot be used: ${messageOf(cause)}.`, "Give another, or leave --port out.", {
      cause,
    });
  }
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${token}/`, server };
}

type Answer = [status: number, type: string, body: string];

const asJson = (status: number, data: unknown): Answer => [status, "application/json", JSON.stringify(data)];

async function answer(request: http.IncomingMessage, token: string, routes: Routes): Promise<Answer> {
  const [, given = "", name = "", query] = /^\/([^/]*)\/([^?]*)\??(.*)$/.exec(request.url ?? "") ?? [];
  if (!isFromOurPage(request) || !isSame(given, token))
    return [403, "text/plain", "Open the address that `orch team page` printed.\n"];
  if (request.method === "POST" && name === "act") {
    const isSmallJson =
      request.headers["content-type"] === "application/json" && Number(request.headers["content-length"]) <= MAX_BODY;
    const action = isSmallJson ? await json(request).catch(() => undefined) : undefined;
    if (action === undefined) throw new UserError("that is not JSON of at most 1 MB.", "Send a shorter text.");
    return asJson(200, await routes.act(action));
  }
  if (request.method !== "GET") return asJson(405, { error: "Only GET is served here." });
  const [file, type] = FILES.get(name) ?? [];
  if (file && type) return [200, type, fs.readFileSync(packagePath("dist", "team", file), "utf8")];
  const data = await routes.read(name, new URLSearchParams(query));
  return data === undefined ? asJson(404, { error: "There is nothing here." }) : asJson(200, data);
}

/** Another site's name can be made to lead to loopback, so the host counts too. Any port does, as through a tunnel. */
function isFromOurPage({ headers: { host = "", origin } }: http.IncomingMessage): boolean {
  return /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

function isSame(given: string, token: string): boolean {
  const bytes = Buffer.from(given);
  return bytes.length === token.length && timingSafeEqual(bytes, Buffer.from(token));
}
