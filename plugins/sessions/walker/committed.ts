// The check of a step that commits.

import fs from "node:fs";
import path from "node:path";
import type { Project } from "orchestration-kit";
import { STATUS } from "../common/changes.ts";
import { oneLine } from "../common/text.ts";
import { gitOf } from "../store/place.ts";
import type { WalkRecord } from "../store/records.ts";
import type { Check } from "../walks/check.ts";

/**
 * Nothing says whose a change is. What was there before the walk is the user's, an untracked file may be something that
 * the tests left, and the user may edit meanwhile. So it holds only for tracked files, and not twice for the same ones.
 */
export async function checkCommitted(project: Project, { startedAt, history }: WalkRecord): Promise<Check> {
  const status = await gitOf(project).run(...STATUS, "-z", "--no-renames", "--untracked-files=all");
  const changes = status
    .split("\0")
    .filter(Boolean)
    .map((line) => ({ file: line.slice(3), isTracked: !line.startsWith("??") }))
    .filter(({ file }) => changedAt(path.join(project.root, file)) >= startedAt);
  if (changes.length === 0) return { passed: true, text: "" };

  const left = `Not committed: ${oneLine(changes.map(({ file }) => file).join(", "), 500)}.`;
  const text = `${left} Commit what belongs to the task. To leave the rest, mark the step done again.`;
  const isHeld = changes.some(({ isTracked }) => isTracked) && history.at(-1)?.output !== text;
  return isHeld ? { passed: false, text } : { passed: true, text: left };
}

/** A deleted file has no time, and counts as just changed. */
function changedAt(file: string): number {
  return fs.existsSync(file) ? fs.lstatSync(file).ctimeMs : Infinity;
}
