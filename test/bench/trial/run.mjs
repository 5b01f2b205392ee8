// Counts the tool calls and tokens that a live model spends on a question, with a plain shell and with the hooks.
// Any agent that has a shell can take part: tell it to get its question with `ask`, and to run each command with `sh`.
// Usage, after a build:
//   node test/bench/trial/run.mjs prepare FOLDER REPO…          repos are named as in questions.json
//   node test/bench/trial/run.mjs ask FOLDER shell|orch REPO N   prints question N, from 1, and all that the hooks add
//   node test/bench/trial/run.mjs sh FOLDER shell|orch REPO N    runs the command on standard input
//   node test/bench/trial/run.mjs report FOLDER
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const ARMS = ["shell", "orch"];
/** Claude Code's limit on a command's output. */
const MAX_OUTPUT = 30_000;
const bin = path.resolve(import.meta.dirname, "../../../dist/bin");
const questions = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, "questions.json"), "utf8"));
const [action, given = ".", ...words] = process.argv.slice(2);
const folder = path.resolve(given);
const log = path.join(folder, "log.jsonl");

function run(cwd, command, input = "", arm = "orch") {
  const PATH = (arm === "orch" ? path.join(folder, "bin") + path.delimiter : "") + process.env.PATH;
  return spawnSync("bash", ["-c", command], {
    cwd,
    input,
    env: { PATH, HOME: folder },
    encoding: "utf8",
    maxBuffer: 1e9,
  });
}

function prepare(...origins) {
  fs.mkdirSync(path.join(folder, "bin"), { recursive: true });
  fs.symlinkSync(path.join(bin, "orch.cjs"), path.join(folder, "bin", "orch"));
  for (const origin of origins) {
    for (const arm of ARMS) {
      const repo = path.join(folder, arm, path.basename(origin));
      spawnSync("git", ["clone", "-q", origin, repo], { stdio: "inherit" });
      if (arm === "orch") console.log(run(repo, "orch init 2>&1").stdout);
    }
  }
}

function session(arm, name, number) {
  const cwd = path.join(folder, arm, name);
  const id = `${arm}-${name}-${number}`;
  return {
    cwd,
    fire(event, fields) {
      if (arm !== "orch") return {};
      const payload = JSON.stringify({ session_id: id, cwd, hook_event_name: event, ...fields });
      return (
        JSON.parse(run(cwd, `node '${bin}/claude-hook.cjs' ${event}`, payload).stdout || "{}").hookSpecificOutput ?? {}
      );
    },
    show(text, command) {
      fs.appendFileSync(log, `${JSON.stringify({ arm, id, command, text })}\n`);
      console.log(text);
    },
  };
}

function ask(arm, name, number) {
  const { fire, show } = session(arm, name, number);
  const prompt = questions[name][number - 1];
  const added = [fire("SessionStart", { source: "startup" }), fire("UserPromptSubmit", { prompt })];
  console.log(`${prompt}\n`);
  show(added.flatMap(({ additionalContext }) => additionalContext ?? []).join("\n\n"));
}

function sh(arm, name, number) {
  const { cwd, fire, show } = session(arm, name, number);
  const command = fs.readFileSync(0, "utf8").trim();
  const call = { tool_name: "Bash", tool_input: { command } };
  const before = fire("PreToolUse", call);
  if (before.permissionDecision === "deny") return show(before.permissionDecisionReason, command);
  const { stdout, stderr } = run(cwd, command, "", arm);
  const after = fire("PostToolUse", { ...call, tool_response: { stdout } });
  const output = (stdout + stderr).slice(0, MAX_OUTPUT);
  show([before.additionalContext, output, after.additionalContext].filter(Boolean).join("\n"), command);
}

function report() {
  spawnSync("npm", ["install", "--silent", "--prefix", folder, "gpt-tokenizer"], { stdio: "inherit" });
  const { countTokens } = createRequire(log)("gpt-tokenizer/encoding/o200k_base");
  const rows = fs.readFileSync(log, "utf8").trim().split("\n").map(JSON.parse);
  const totals = (own) => [
    own.filter(({ command }) => command).length,
    own.reduce((sum, { text }) => sum + countTokens(text), 0),
  ];
  for (const arm of ARMS) {
    const own = rows.filter((row) => row.arm === arm);
    const ids = [...new Set(own.map(({ id }) => id))].sort();
    for (const id of ids) console.log(id, ...totals(own.filter((row) => row.id === id)));
    const [calls, tokens] = totals(own).map((total) => total / ids.length);
    console.log(`${arm}: ${calls.toFixed(2)} calls and ${tokens.toFixed(0)} tokens per question\n`);
  }
}

const actions = { prepare, ask, sh, report };
if (!Object.hasOwn(actions, action))
  throw new Error("Say prepare, ask, sh or report. The top of this file has the usage.");
actions[action](...words);
