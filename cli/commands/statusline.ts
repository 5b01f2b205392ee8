import { printable } from "../../core/text.ts";
import { parseObject } from "../../hooks/agent/json.ts";
import { statusLine } from "../../hooks/claude/statusline.ts";
import { catalog } from "../../presets/catalog.ts";
import { ownCommand } from "../own-command.ts";
import { readInput } from "../terminal.ts";

export const statusline = ownCommand({
  name: "statusline",
  description: "Print Claude Code's status line: the context, the open step and whether the maps are at HEAD",
  topic: "setup",
  examples: ["orch install claude --statusline"],
  async run() {
    const { isatty } = await import("node:tty");
    return { parts: await statusLine(parseObject(isatty(0) ? "" : await readInput()), catalog) };
  },
  format: ({ parts }) => printable(parts.join(" · ")),
});
