import fs from "node:fs";
import path from "node:path";
import { Agent, injected } from "../../support/agent.ts";
import { tempFolder } from "../../support/repo.ts";

export const note = (progress) =>
  `## Progress\n${progress}\n## Remaining\nThe rest.\n## Questions\nNone\n## Blockers\nNone`;

export const reply = (tokens, extra = {}) => ({
  type: "assistant",
  message: { usage: { input_tokens: 10, cache_read_input_tokens: tokens - 15, output_tokens: 5 } },
  ...extra,
});

export const jsonLines = (...rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** An agent whose context can be filled. */
export class Session extends Agent {
  constructor(repo, common = {}) {
    super(repo, { transcript_path: path.join(tempFolder(), "session.jsonl"), ...common });
  }

  at(tokens) {
    fs.appendFileSync(this.common.transcript_path, jsonLines(reply(tokens)));
    return this;
  }

  /** What it is told after a shell command. */
  ran = (command = "ls", fields = {}) =>
    injected(this.fire("PostToolUse", { tool_name: "Bash", tool_input: { command }, ...fields }));

  /** The reason why it may not stop, if there is one. */
  stop = () => this.fire("Stop").reason;

  writes(text) {
    this.repo.sh("orch handoff write", text);
    return this.ran("orch handoff write < note.md");
  }
}
