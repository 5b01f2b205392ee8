import type { Project, StartEvent, StatusLineEvent } from "orchestration-kit";
import { callerOf, scopeOf } from "../common/caller.ts";
import { clip } from "../common/text.ts";
import { openStore } from "../store/store.ts";
import { describeWalk } from "../walks/view.ts";
import { noteDelegation } from "./delegation.ts";

/** Leaves room for a handoff note, within what a hook may say. */
const MAX_TEXT = 2500;
const MAX_TASK = 600;

/** A resumed session still holds its step, and a seat's fresh one gets it in its first prompt. */
export function onStart({ project, reason, say }: StartEvent): void {
  if (reason === "subagent" && callerOf(project)) noteDelegation(project);
  const isFresh = (reason === "startup" || reason === "clear") && !callerOf(project);
  const progress = (isFresh || reason === "compact") && openWalk(project);
  if (!progress) return;
  const text = clip(describeWalk(openStore(project), progress, MAX_TASK), MAX_TEXT, "orch step show");
  say(`A walk is under way here. This is its open step.\n${text}`);
}

export function onStatusLine({ project, show }: StatusLineEvent): void {
  const progress = openWalk(project);
  if (progress) show(`${progress.walk.name}: ${progress.step}${progress.state === "stuck" ? " (stuck)" : ""}`);
}

function openWalk(project: Project) {
  const progress = openStore(project).walks.last({ scope: scopeOf(project) });
  return progress?.state === "done" ? undefined : progress;
}
