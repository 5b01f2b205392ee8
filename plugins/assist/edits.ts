import type { ToolResultEvent } from "orchestration-kit";
import { quoted } from "orchestration-kit/kits";
import { commandForTests, consequencesOf, type Journal, markSent } from "../../engine/index.ts";

const HEREDOC = /<<-?\s*['"]?(\w+)[^\n]*\n.*?\n\s*\1$/gms;

/** Tells each thing once: an agent often takes several calls to finish one change. */
export async function afterEdit(event: ToolResultEvent, journal: Journal, edited: string[]): Promise<void> {
  const { project, call } = event;
  const after = await project.map();
  if (!after.commit) return;
  const before = await project.map({ commit: after.commit });
  const { consequences, tests } = await consequencesOf(before, after, edited);
  const news = consequences.filter(({ key }) => markSent(journal, key));
  if (news.length > 0) journal.add({ type: "shown", leads: [], paths: news.flatMap(({ paths }) => paths) });

  const newTests = tests.filter((test) => markSent(journal, `run ${test}`));
  // A command that edits and tests at once has made its own choice.
  const hasRunTests =
    call.kind === "shell" &&
    /\b(?:vitest|jest|pytest|mocha|unittest|rspec|phpunit)\b|\w test\b(?![/.])/.test(call.command.replace(HEREDOC, ""));
  const command =
    newTests.length > 0 && !hasRunTests ? (commandForTests(project.root, tests) ?? tests.map(quoted).join(" ")) : "";
  const lines = [...news.map(({ text }) => text), ...(command ? [`Tests for this edit: ${command}`] : [])];
  if (lines.length > 0) event.say(lines.join("\n"));
}
