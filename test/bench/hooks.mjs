// Times what an agent waits for, in milliseconds and in bare Node starts, on clones of the given repos.
// Usage: node test/bench/hooks.mjs REPO…   Needs a build.
import { randomUUID } from "node:crypto";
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
    // A session that has had an answer is spared the work of a second.
    fs.writeFileSync(file, JSON.stringify({ session_id: randomUUID(), cwd: repo, hook_event_name: event, ...fields }));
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
  const method = methods[methods.length >> 1];
  const search = `git grep -nw ${method.split(".")[1]}`;
  const searched = { tool_name: "Bash", tool_input: { command: search }, tool_response: { stdout: sh(repo, search) } };
  const [home, line] = sh(repo, `grep -m1 '^${method} ' .orchestration/symbols.md`).split(" ")[3].split(":");
  const addParameter = (round) => {
    const file_path = path.join(repo, home);
    const originalFile = fs.readFileSync(file_path, "utf8");
    const old_string = originalFile.split("\n")[line - 1];
    const new_string = old_string.replace("(", home.endsWith(".cs") ? `(int p${round}, ` : `(p${round}, `);
    fs.writeFileSync(
      file_path,
      originalFile.replace(old_string, () => new_string),
    );
    return { tool_name: "Edit", tool_input: { file_path, old_string, new_string }, tool_response: { originalFile } };
  };
  /** Each prepares one round, and gives the command to time. */
  const commands = {
    prompt: () => hook("UserPromptSubmit", { prompt: "fix the cache expiry for user settings" }),
    "before a tool call": () => hook("PreToolUse", read),
    "after a read": () => hook("PostToolUse", read),
    "after a search": () => hook("PostToolUse", searched),
    "status line": () => "echo {} | orch statusline",
    "orch find": () => "orch find cache expiry",
    "orch refs": () => `orch refs ${method}`,
    "orch context": () => "orch context the cache expires too early",
    "after an edit": (round) => hook("PostToolUse", addParameter(round)),
  };
  const figures = Object.entries(commands).map(([name, prepare]) => {
    const pairs = Array.from({ length: ROUNDS }, (_, round) => [
      milliseconds(repo, prepare(round)),
      milliseconds(repo, "node -e 0"),
    ]);
    const [time, starts] = [median(pairs.map(([own]) => own)), median(pairs.map(([own, bare]) => own / bare))];
    return `${name} ${time.toFixed(0)} ms (${starts.toFixed(1)})`;
  });
  console.log(`${path.basename(origin)}: ${figures.join(", ")}`);
}
