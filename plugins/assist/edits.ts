import type { ToolResultEvent } from "orchestration-kit";
import { quoted } from "orchestration-kit/kits";
import {
  commandForTests,
  commitOf,
  consequencesOf,
  hasBeenSent,
  type Journal,
  markSent,
  runsTests,
} from "../../engine/index.ts";

const HEREDOC = /<<-?\s*['"]?(\w+)[^\n]*\n.*?\n\s*\1$/gms;

/** Left for the tests, and for the plugins that speak after this one. */
const RESERVE = 1500;

/** Tells each thing once: an agent often takes several calls to finish one change. */
export async function afterEdit(event: ToolResultEvent, journal: Journal, paths: string[]): Promise<void> {
  const { project, call } = event;
  const after = await project.map();
  if (!after.commit) return;
  // The call may have committed its own edit.
  const hasCommitted = call.kind === "shell" && /\bgit commit\b/.test(call.command) && after.uncommitted === 0;
  const commit = (hasCommitted && project.git && (await commitOf(project.git, "HEAD@{1}"))) || after.commit;
  const before = await project.map({ commit });
  const wasTold = (key: string) => hasBeenSent(journal, key);
  const { consequences, tests } = await consequencesOf({ before, after, paths, wasTold });
  let room = event.room() - RESERVE;
  const all = consequences.filter(({ keys }) => !wasTold(keys[0] ?? ""));
  const news = all.filter(({ text }) => {
    room -= Buffer.byteLength(text) + 1;
    return room >= 0;
  });
  for (const key of news.flatMap(({ keys }) => keys)) markSent(journal, key);
  if (news.length > 0) journal.add({ type: "shown", leads: [], paths: news.flatMap((one) => one.paths) });

  const newTests = tests.filter((test) => markSent(journal, `run ${test}`));
  // A command that edits and tests at once has made its own choice.
  const hasRunTests = call.kind === "shell" && runsTests(call.command.replace(HEREDOC, ""));
  const command =
    newTests.length > 0 && !hasRunTests ? (commandForTests(project.root, tests) ?? tests.map(quoted).join(" ")) : "";
  const lines = [
    ...news.map(({ text }) => text).filter(Boolean),
    ...(news.length < all.length ? ["More is affected than fits here: orch impact --since HEAD"] : []),
    ...(command ? [`Tests for this edit: ${command}`] : []),
  ];
  if (lines.length > 0) event.say(lines.join("\n"));
}
