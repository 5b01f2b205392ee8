// Plays Claude Code's side of the hook protocol.
import { execFile, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import path from "node:path";
import { promisify } from "node:util";
import { expect } from "vitest";
import { checkout } from "./repo.ts";

export const hookScript = path.join(checkout, "dist/bin/claude-hook.cjs");

export class Agent {
  repo;
  common;

  constructor(repo, common = {}) {
    this.repo = repo;
    this.common = { session_id: randomUUID(), cwd: repo.root, ...common };
  }

  /** Returns all that the hook printed, parsed. It must exit with 0, whatever happens. */
  send(input) {
    const { status, stdout, stderr } = spawnSync(process.execPath, [hookScript], { ...this.#options(), input });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout || "{}");
  }

  fire(event, fields = {}) {
    return this.send(this.#payload(event, fields));
  }

  async fireAsync(event, fields = {}) {
    const running = promisify(execFile)(process.execPath, [hookScript], this.#options());
    running.child.stdin.end(this.#payload(event, fields));
    return JSON.parse((await running).stdout || "{}");
  }

  /** These three return the injected text. */
  start = (source = "startup") => injected(this.fire("SessionStart", { source }));
  prompt = (prompt, prompt_id = randomUUID()) => injected(this.fire("UserPromptSubmit", { prompt, prompt_id }));
  toldOn = (tool_name, tool_input) => injected(this.fire("PreToolUse", { tool_name, tool_input }));

  /** These two return the text that is added to a call's result. `run` runs the command. */
  after = (tool_name, tool_input, tool_response) =>
    injected(this.fire("PostToolUse", { tool_name, tool_input, tool_response }));
  run = (command) => this.after("Bash", { command }, { stdout: this.repo.try(command).stdout });

  /** These three return the reason for a refusal, or undefined. */
  call = (tool_name, tool_input) =>
    this.fire("PreToolUse", { tool_name, tool_input }).hookSpecificOutput?.permissionDecisionReason;
  read = (file) => this.call("Read", { file_path: this.repo.path(file) });
  bash = (command) => this.call("Bash", { command });

  #payload(event, fields) {
    return JSON.stringify({ ...this.common, hook_event_name: event, ...fields });
  }

  #options() {
    return { cwd: this.repo.root, env: { ...this.repo.env, CLAUDE_PROJECT_DIR: this.repo.root }, encoding: "utf8" };
  }
}

export const injected = (output) => output.hookSpecificOutput?.additionalContext ?? "";
