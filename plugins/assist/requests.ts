// Keeps the task's words, by which the hits of the searches that follow are ranked.
import type { PromptEvent, ToolCallEvent } from "orchestration-kit";
import { maskSecrets } from "../../core/secrets/mask.ts";
import { Journal, readPrompt } from "../../engine/index.ts";

const MAX_REQUEST = 4000;

const kept = (text: string): string => maskSecrets(text.slice(0, MAX_REQUEST));

export function noteRequest(event: PromptEvent): void {
  const text = event.automated ? (event.automated.task ?? "") : event.text;
  const journal = new Journal(event);
  // "Yes, go on" leaves the task as it was.
  if (readPrompt(text).keywords().length > 0) journal.add({ type: "request", text: kept(text) });
  // What the user changed meanwhile is not the agent's edit.
  if (!event.midTurn) journal.add({ type: "checked", at: Date.now(), gone: [] });
}

export function noteDelegation(event: ToolCallEvent): void {
  new Journal(event).add({ type: "delegated", text: kept(event.delegation?.task ?? "") });
}
