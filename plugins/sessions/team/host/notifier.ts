// Tells the user that they are needed. The text is a seat's, so it only ever travels as data.

import { execFile } from "node:child_process";
import { onPath } from "../../../../core/programs.ts";
import { oneLine } from "../../common/text.ts";
import type { Notice, Run } from "../../store/team-records.ts";

const TIME_LIMIT_MS = 30_000;
const APPLE_SCRIPT = ["on run argv", "display notification (item 2 of argv) with title (item 1 of argv)", "end run"];

/** Resolves to what went wrong with the user's own command. A machine without a desktop notifier is no fault. */
export function notify({ event, text }: Notice, { root, settings }: Run): Promise<string | undefined> {
  const [program, ...args] = settings.notify
    ? ["/bin/sh", "-c", settings.notify]
    : onDesktop(`orch team: ${event}`, oneLine(text, 300));
  if (!program) return Promise.resolve(undefined);
  return new Promise((resolve) => {
    const child = execFile(program, args, { cwd: root, timeout: TIME_LIMIT_MS, killSignal: "SIGKILL" }, (error) =>
      resolve(settings.notify && error ? error.message : undefined),
    );
    // The command need not read its input.
    child.stdin?.on("error", () => {});
    child.stdin?.end(`${JSON.stringify({ event, text })}\n`);
  });
}

/** Empty where there is no notifier. */
function onDesktop(title: string, text: string): string[] {
  const isMac = process.platform === "darwin";
  const [program] = onPath(isMac ? "osascript" : "notify-send");
  const flags = isMac ? APPLE_SCRIPT.flatMap((line) => ["-e", line]) : ["--"];
  return program ? [program, ...flags, title, text] : [];
}
