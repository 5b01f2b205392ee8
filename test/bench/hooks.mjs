// Times what an agent waits for, in milliseconds and in bare Node starts, on clones of the given repos.
// Usage: node test/bench/hooks.mjs REPO…   Needs a build.
import fs from "node:fs";
import path from "node:path";
import { median, milliseconds, scratch, sh } from "./harness.mjs";

const ROUNDS = 15;
const script = path.resolve(import.meta.dirname, "../../dist/bin/claude-hook.cjs");

if (!process.argv[2]) throw new Error("Name at least one repo: node test/bench/hooks.mjs REPO…");
for (const [at, origin] of process.argv.slice(2).entries()) {
  const repo = path.join(scratch, `repo${at}`);
  sh(scratch, `git clone -q "$ORIGIN" repo${at}`, { PATH: process.env.PATH, ORIGIN: path.resolve(origin) });
  sh(repo, "orch init && sleep 1 && git add -A && git commit -qm setup");
  const hook = (event, fields) => {
    const file = path.join(scratch, `${event}.json`);
    fs.writeFileSync(file, JSON.stringify({ session_id: "bench", cwd: repo, hook_event_name: event, ...fields }));
    return `node '${script}' ${event} < '${file}'`;
  };
  const read = {
    tool_name: "Read",
    tool_input: { file_path: sh(repo, "tail -1 .orchestration/depgraph.md | cut -d' ' -f1") },
  };
  const methods = sh(
    repo,
    "grep -E '^\\w+\\.[A-Za-z]\\w+ method named' .orchestration/symbols.md | cut -d' ' -f1",
  ).split("\n");
  const commands = {
    prompt: hook("UserPromptSubmit", { prompt: "fix the cache expiry for user settings" }),
    "before a tool call": hook("PreToolUse", read),
    "after a tool call": hook("PostToolUse", read),
    "status line": "echo {} | orch statusline",
    "orch find": "orch find cache expiry",
    "orch refs": `orch refs ${methods[methods.length >> 1]}`,
    "orch context": "orch context the cache expires too early",
  };
  const figures = Object.entries(commands).map(([name, command]) => {
    const pairs = Array.from({ length: ROUNDS }, () => [milliseconds(repo, command), milliseconds(repo, "node -e 0")]);
    const [time, starts] = [median(pairs.map(([own]) => own)), median(pairs.map(([own, bare]) => own / bare))];
    return `${name} ${time.toFixed(0)} ms (${starts.toFixed(1)})`;
  });
  console.log(`${path.basename(origin)}: ${figures.join(", ")}`);
}
