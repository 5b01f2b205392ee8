import fs from "node:fs";
import path from "node:path";
import { type CommandContext, decodeText, messageOf, type Project, UserError } from "orchestration-kit";
import { scopeOf } from "../common/caller.ts";
import { pipedText } from "../common/text.ts";
import { writeAs } from "../common/writer.ts";
import { existingStore } from "../store/store.ts";
import { howToContinue } from "./messages.ts";
import { checkNote, saveNote } from "./note.ts";

export async function write(args: { file?: string; text?: string }, context: CommandContext) {
  const { project, cwd, terminal } = context;
  const file = args.file === "-" ? undefined : args.file;
  if (file && args.text) throw new UserError("the note was given twice, as a file and as text.", "Give only one.");
  const text = (
    args.text ?? (file ? decodeText(readNote(path.resolve(cwd, file)), file) : await pipedText(context))
  ).trim();
  checkNote(text);
  // An MCP server outlives a `/clear`, so its environment may name an earlier session. The next hook names the author.
  const session = (terminal && project.client?.callingSession()) ?? null;
  const note = { scope: scopeOf(project), text, session, writtenAt: Date.now() };
  return { id: writeAs(project, (store) => saveNote(store, note)).id, next: howToContinue(project) };
}

export function show(project: Project, id: number | undefined) {
  const note = existingStore(project)?.handoffs.last(id === undefined ? { scope: scopeOf(project) } : { id });
  return note ? { id: note.id, text: note.text, state: note.state, writtenAt: new Date(note.writtenAt) } : null;
}

function readNote(file: string): Buffer {
  try {
    return fs.readFileSync(file);
  } catch (cause) {
    const remedy = "Name a file that holds the note, or pass the note itself with --text.";
    throw new UserError(`the note could not be read: ${messageOf(cause)}.`, remedy, { cause });
  }
}
