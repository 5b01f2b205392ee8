import { execFile } from "node:child_process";
import os from "node:os";
import { promisify } from "node:util";

/** The full path of the fresh copy. Only `test/e2e/run` sets it, inside its namespaces. */
export const client = process.env.ISOLATED_CLAUDE;
if (!client || Object.keys(os.networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("These tests start real clients, and must be isolated. Run them with test/e2e/run.");
}

/** Points whatever the repo starts from now on at the scripted API. */
export function connect(repo, api) {
  Object.assign(repo.env, {
    SHELL: "/bin/bash",
    ANTHROPIC_API_KEY: "dummy-key",
    ANTHROPIC_BASE_URL: api.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  });
}

/** Runs one headless turn, and returns the client's result. It is async, since the API is in this process. */
export async function claude(repo, prompt, ...flags) {
  const args = [
    "-p",
    prompt,
    "--output-format",
    "json",
    "--permission-mode",
    "acceptEdits",
    "--allowedTools",
    "Bash",
    ...flags,
  ];
  const running = promisify(execFile)(client, args, { cwd: repo.root, env: repo.env, maxBuffer: 1e8 });
  running.child.stdin.end();
  return JSON.parse((await running).stdout);
}
