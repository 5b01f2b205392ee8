// Does the code that a real commit changed reach the agent by the end of its first search? Both the request and the
// search are model-written: the first from the commit, the second from the request alone.
// Usage: node test/bench/requests.mjs FOLDER   FOLDER holds the history of each repo in requests.json. Needs a build.
import { spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { sh } from "./harness.mjs";
import { env, isProduct, requestsIn } from "./tasks.mjs";

const totals = {};
for (const { repo, prompt, search, changed, isHeldOut } of requestsIn(process.argv[2])) {
  sh(repo, "orch init && orch generate", env);
  const common = { session_id: randomUUID(), cwd: repo };
  const fire = (event, fields) => {
    const input = JSON.stringify({ ...common, hook_event_name: event, ...fields });
    const { stdout } = spawnSync("orch", ["hook", "claude", "repo", event], { env, input, encoding: "utf8" });
    return JSON.parse(stdout || "{}").hookSpecificOutput?.additionalContext ?? "";
  };
  const first = fire("UserPromptSubmit", { prompt });
  const told = `${first}\n${fire("PostToolUse", { tool_name: "Bash", tool_input: { command: search } })}`;
  const blocks = [...told.matchAll(/^(\S+):(\d+)(?:-(\d+))?.*\n *\d+ /gm)].map(([, path, line, endLine = line]) => ({
    path,
    line: Number(line),
    endLine: Number(endLine),
  }));
  const linesOf = (some) => some.reduce((sum, { line, endLine }) => sum + endLine - line + 1, 0);
  const holds = ({ path, line, endLine }, at) => at.path === path && line <= at.line && at.line <= endLine;
  const group = isHeldOut ? "held out" : "fitted";
  totals[group] ??= { requests: 0, shown: 0, lines: 0, onTarget: 0, characters: 0 };
  const total = totals[group];
  total.requests++;
  total.shown += Number(changed.some((at) => isProduct(at.path) && blocks.some((block) => holds(block, at))));
  total.lines += linesOf(blocks);
  total.onTarget += linesOf(blocks.filter(({ path }) => changed.some((at) => at.path === path)));
  total.characters += told.length;
}
const percent = (part, whole) => `${Math.round((100 * part) / whole)}%`;
for (const [group, { requests, shown, lines, onTarget, characters }] of Object.entries(totals)) {
  const figures = `fix shown ${percent(shown, requests)}, lines from changed files ${percent(onTarget, lines)}`;
  console.log(`${group}: ${requests} requests, ${figures}, ${Math.round(characters / requests)} characters each`);
}
