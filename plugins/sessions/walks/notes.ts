// A task's notes. All worktrees share them, so one session can document a task and another deliver it.
import { type CommandContext, type Project, UserError } from "orchestration-kit";
import { pipedText, required } from "../common/text.ts";
import { writeAs } from "../common/writer.ts";
import type { TaskNote } from "../store/records.ts";
import { existingStore, type Store } from "../store/store.ts";

const keyOf = (task: string) => task.trim().toLowerCase();

export const notesOf = (store: Store, task: string): TaskNote[] => store.taskNotes.all({ task: keyOf(task) });

export const describeNotes = (notes: TaskNote[]): string =>
  notes.map(({ kind, text }) => `The task's ${kind}: ${text}`).join("\n\n");

export async function add(args: { task: string; text?: string; kind: string }, context: CommandContext) {
  const task = keyOf(required(args.task, "the task's name"));
  const text = required(args.text ?? (await pipedText(context)), "the note");
  return writeAs(context.project, (store) =>
    store.taskNotes.add({ task, kind: args.kind, text, writtenAt: Date.now() }),
  );
}

export function show(project: Project, task: string | undefined) {
  const all = existingStore(project)?.taskNotes.all() ?? [];
  const tasks = [...new Set(all.map((note) => note.task))];
  const listing = tasks.length > 0 ? `These tasks have notes: ${tasks.join(", ")}.` : "No task has notes yet.";
  if (task === undefined) return { tasks, text: listing };
  const notes = all.filter((note) => note.task === keyOf(task));
  if (notes.length === 0) throw new UserError(`the task "${task}" has no notes.`, listing);
  return { notes, text: describeNotes(notes) };
}
