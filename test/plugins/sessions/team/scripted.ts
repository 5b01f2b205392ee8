// A repo whose team has a shell script for a client.
import fs from "node:fs";
import { onTestFinished, vi } from "vitest";
import { Store } from "../../../../plugins/sessions/store/store.ts";
import { Folder, initialisedRepo } from "../../../support/repo.ts";

/** It records each turn, runs the seat's script if there is one, and reports success. */
const CLIENT = `#!/bin/bash
notes=$(dirname "$0")
cat >> "$notes/$ORCH_SEAT.prompts"
printf '%s\\n' "$@" > "$notes/$ORCH_SEAT.args"
env | grep ^ORCH_ > "$notes/$ORCH_SEAT.env"
echo '{"type":"assistant","message":{"usage":{"input_tokens":5000}}}'
if [ -f "$notes/$ORCH_SEAT.sh" ]; then . "$notes/$ORCH_SEAT.sh"; fi
echo '{"type":"result","subtype":"success","result":"ok","total_cost_usd":0.25}'`;

export function teamRepo(scripts = {}, plan = "## login\nAdd it.", { team = {}, walker = undefined, files = {} } = {}) {
  const client = new Folder().write({ client: CLIENT, ...scripts });
  fs.chmodSync(client.path("client"), 0o755);
  const config = JSON.stringify({ options: { team: { command: client.path("client"), ...team }, walker } });
  const repo = initialisedRepo({
    "plan.md": plan,
    "a.ts": "export const a = 1;",
    "orchestration.config.json": config,
    ...files,
  });
  onTestFinished(() => void repo.try("orch team stop"));
  const store = () => new Store(repo.path(".git/orchestration-sessions/store.db"));
  return { repo, client, store };
}

/** The worktree in which merges are tried, while it is the only one on no branch. */
export const mergePlace = (repo) =>
  repo.at(/^worktree (.*)\n.*\ndetached$/m.exec(repo.sh("git worktree list --porcelain"))[1]);

export const until = (check) => vi.waitFor(check, { timeout: 90_000, interval: 100 });

export const commit = (text, file = "shared.txt") =>
  `echo ${text} > ${file}; git add -A; git commit -qm ${text}; orch team finish Done.`;
export const spawning = (tasks) =>
  `if mkdir "$notes/once" 2> /dev/null; then for task in ${tasks}; do orch team spawn $task; done; fi`;
export const testedBy = (test) => ({
  "package.json": JSON.stringify({ scripts: { test } }),
  ".gitignore": "log\n.env\n",
});
