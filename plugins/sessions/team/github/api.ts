// GitHub's REST API through `gh`, which knows the user's login, host and repo.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "orchestration-kit";
import { onPath } from "../../../../core/programs.ts";
import { oneLine } from "../../common/text.ts";

/** `gh` fills these in from the remotes, or from GH_REPO. */
export const REPO = "repos/{owner}/{repo}";

const MAX_ATTEMPTS = 4;
const FIRST_RETRY_MS = 500;
/** GitHub asks for at least this after a secondary limit that names no time. */
const USUAL_LIMIT_MS = 60_000;
const LONGEST_WAIT_MS = 3 * 60_000;
const TIME_LIMIT_MS = 2 * 60_000;
const MAX_BYTES = 256 * 1024 * 1024;

interface Reply {
  /** 0 if none came. The body is then what `gh` said. */
  status: number;
  headers: Map<string, string>;
  body: string;
}

export class GitHubError extends UserError {
  readonly status: number;
  /** When a rate limit lifts, if that is the cause. */
  readonly retryAt: number | undefined;

  constructor(request: string, reply: Reply) {
    const wait = limitOf(reply);
    const retryAt = wait === undefined ? undefined : Date.now() + wait;
    super(
      `${request} failed${reply.status ? ` with ${reply.status}` : ""}: ${reasonOf(reply)}`,
      remedyFor(reply, retryAt),
    );
    this.status = reply.status;
    this.retryAt = retryAt;
  }
}

export class GitHub {
  readonly #root: string;
  readonly #warn: (message: string) => void;

  constructor(root: string, warn: (message: string) => void) {
    this.#root = root;
    this.#warn = warn;
  }

  async get<Data>(endpoint: string): Promise<Data> {
    return JSON.parse(await this.text(endpoint));
  }

  async text(endpoint: string): Promise<string> {
    return (await this.#request("GET", endpoint)).body;
  }

  /** The items of every page. `key` names the list, where a page is an object. */
  async list<Item>(endpoint: string, key?: string): Promise<Item[]> {
    const items: Item[] = [];
    let next: string | undefined = `${endpoint}${endpoint.includes("?") ? "&" : "?"}per_page=100`;
    while (next) {
      const { body, headers } = await this.#request("GET", next);
      const page = JSON.parse(body);
      items.push(...(key ? page[key] : page));
      next = /<([^>]+)>;\s*rel="next"/.exec(headers.get("link") ?? "")?.[1];
    }
    return items;
  }

  async send<Data>(method: "POST" | "PATCH", endpoint: string, data: object): Promise<Data> {
    return JSON.parse((await this.#request(method, endpoint, data)).body);
  }

  async #request(method: string, endpoint: string, data?: object): Promise<Reply> {
    for (let attempt = 1; ; attempt++) {
      const reply = await runGh(this.#root, method, endpoint, data);
      if (reply.status >= 200 && reply.status < 300) return reply;
      const limit = limitOf(reply);
      // A POST that ended in a server's error may have taken effect all the same.
      const isPassing = reply.status >= 500 && method !== "POST";
      const wait = limit ?? (isPassing ? FIRST_RETRY_MS * 4 ** (attempt - 1) : Infinity);
      if (attempt === MAX_ATTEMPTS || wait > LONGEST_WAIT_MS)
        throw new GitHubError(`GitHub's ${method} ${endpoint}`, reply);
      if (limit !== undefined) this.#warn(`GitHub's rate limit is reached. Waiting ${Math.ceil(limit / 1000)} s.`);
      await sleep(wait);
    }
  }
}

/** `undefined` in place of an error with one of these statuses. */
export function unless<Data>(statuses: number[], request: Promise<Data>): Promise<Data | undefined> {
  return request.catch((error) => {
    if (error instanceof GitHubError && !error.retryAt && statuses.includes(error.status)) return undefined;
    throw error;
  });
}

function runGh(cwd: string, method: string, endpoint: string, data: object | undefined): Promise<Reply> {
  const [gh] = onPath("gh");
  if (!gh) throw new UserError("GitHub's command `gh` is not on PATH.", "Install it, and run `gh auth login`.");
  const args = ["api", "--include", "--method", method, ...(data ? ["--input", "-"] : []), endpoint];
  // The user's own settings could make it colour the JSON, or ask a question.
  const env = { ...process.env, GH_FORCE_TTY: "", CLICOLOR_FORCE: "", GH_PROMPT_DISABLED: "1" };
  return new Promise((resolve) => {
    const child = execFile(gh, args, { cwd, env, maxBuffer: MAX_BYTES, timeout: TIME_LIMIT_MS }, (error, out, said) => {
      const reply = parseReply(out);
      const isCutOff = error && reply && reply.status < 300;
      resolve(reply && !isCutOff ? reply : { status: 0, headers: new Map(), body: said || String(error) });
    });
    child.stdin?.on("error", () => {});
    child.stdin?.end(data && JSON.stringify(data));
  });
}

function parseReply(output: string): Reply | undefined {
  const [, status, head = "", body = ""] = /^HTTP\/\S+ (\d+)(.*?)\r?\n\r?\n(.*)$/s.exec(output) ?? [];
  const fields = [...head.matchAll(/^([\w-]+): (.*)$/gm)];
  const headers = new Map(fields.map(([, name = "", value = ""]) => [name.toLowerCase(), value]));
  return status ? { status: Number(status), headers, body } : undefined;
}

/** How long to wait, if the refusal is a rate limit. */
function limitOf({ status, headers, body }: Reply): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  if (headers.has("retry-after")) return Number(headers.get("retry-after")) * 1000;
  if (headers.get("x-ratelimit-remaining") === "0")
    return Math.max(1000, Number(headers.get("x-ratelimit-reset") ?? 0) * 1000 - Date.now());
  return status === 429 || /rate limit/i.test(body) ? USUAL_LIMIT_MS : undefined;
}

function reasonOf({ body }: Reply): string {
  try {
    const { message, errors = [] } = JSON.parse(body) as { message: string; errors?: { message?: string }[] };
    return [message, ...errors.flatMap((error) => error.message ?? [])].join(": ");
  } catch {
    return oneLine(body, 300);
  }
}

function remedyFor({ status }: Reply, retryAt: number | undefined): string {
  if (retryAt) return `Try again after ${new Date(retryAt).toLocaleTimeString()}, when the rate limit lifts.`;
  if (status === 401) return "Run `gh auth login`.";
  if (status >= 500) return "Try again later.";
  if (status === 422) return "Put that right, and try again.";
  return "Check `gh auth status`, and that `gh repo view` shows a repo that you can write to.";
}
