// As much of GitHub's REST API as a team uses, on loopback, for the real `gh`.
import { exec } from "node:child_process";
import { once } from "node:events";
import http from "node:http";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const PAGE_SIZE = 2;
const WRITERS = { ada: "admin", grace: "write", reader: "read" };

export const by = (login, body, more = {}) => ({ user: { login }, body, ...more });

export const issue = (number, login, body, more = {}) =>
  by(login, body, {
    number,
    title: `Title ${number}`,
    state: "open",
    html_url: `http://github.localhost/o/r/issues/${number}`,
    ...more,
  });

/** `routes` holds what a GET of each path below the repo gives, or its status. `faults` are replies that come first, one per request. */
export async function scriptedGitHub(repo, routes = {}) {
  const origin = repo.at("../origin.git");
  repo.sh(`git init -q --bare ${origin.root} && git remote add origin ${origin.root} && git push -q origin main`);
  const api = { routes, origin, faults: [], pulls: [] };
  const withCommits = (pull) => ({
    ...pull,
    head: { sha: origin.sh(`git rev-parse ${pull.head.slice(2)}`) },
    base: { sha: "base" },
  });

  function answer(method, path, data) {
    if (method === "POST")
      api.pulls.push({ ...data, number: 9, state: "open", html_url: "http://github.localhost/o/r/pull/9" });
    if (method === "PATCH") Object.assign(api.pulls[0], data);
    if (method !== "GET" || path === "/pulls/9") return withCommits(api.pulls[0]);
    if (path in routes) return routes[path];
    if (path === "") return { default_branch: "main", owner: { login: "o" } };
    if (path === "/pulls") return api.pulls.map(withCommits);
    if (/\/(?:comments|reviews)$/.test(path)) return [];
    if (path.startsWith("/commits/")) return { check_runs: [], statuses: [] };
    const permission = WRITERS[/^\/collaborators\/(\w+)\/permission$/.exec(path)?.[1]];
    return permission ? { permission } : routes["/issues"]?.find(({ number }) => path === `/issues/${number}`);
  }

  const server = http.createServer(async (request, response) => {
    const reply = (status, body, headers = {}) => {
      const type = typeof body === "string" ? "text/plain" : "application/json";
      response
        .writeHead(status, { "content-type": type, ...headers })
        .end(typeof body === "string" ? body : JSON.stringify(body));
    };
    const url = new URL(request.url);
    const data = JSON.parse((await text(request)) || "{}");
    if (api.faults.length > 0) return reply(...api.faults.shift());
    const found = answer(request.method, url.pathname.replace("/repos/o/r", ""), data);
    if (typeof found === "number") return reply(found, { message: "Refused" });
    if (!Array.isArray(found)) return found ? reply(200, found) : reply(404, { message: "Not Found" });
    const page = Number(url.searchParams.get("page") ?? 1);
    url.searchParams.set("page", String(page + 1));
    const link = found.length > page * PAGE_SIZE ? { link: `<${url}>; rel="next"` } : {};
    reply(200, found.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE), link);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());

  // `gh` speaks plain HTTP to this one host. The server is its proxy for every host, so it can reach no other.
  const proxy = `http://127.0.0.1:${server.address().port}`;
  const hosts = { GH_HOST: "github.localhost", GH_REPO: "github.localhost/o/r", HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
  Object.assign(repo.env, hosts, { GH_TOKEN: "dummy", GH_ENTERPRISE_TOKEN: "dummy", GH_NO_UPDATE_NOTIFIER: "1" });

  /** Runs a command without blocking the server, and gives all that it printed. */
  const run = (command) =>
    new Promise((resolve) => {
      const child = exec(`exec ${command} 2>&1`, { cwd: repo.root, env: repo.env }, (_, output) => resolve(output));
      onTestFinished(() => void child.kill());
    });
  return { api, run };
}
