// Gives a note to the session that is to continue from it, once.

import { type Project, type StartEvent, UserError } from "orchestration-kit";
import { callerOf, scopeOf } from "../common/caller.ts";
import { describeWorktree } from "../common/changes.ts";
import { identify, isAlive, isSame } from "../common/process.ts";
import { clip } from "../common/text.ts";
import { gitOf } from "../store/place.ts";
import type { Handoff } from "../store/records.ts";
import { existingStore } from "../store/store.ts";

/** Leaves room for the open step, within what a hook may say. */
const MAX_NOTE = 5500;
const MAX_CHANGES = 1000;

export async function onStart({ project, reason, say }: StartEvent): Promise<void> {
  // A seat's successor gets its note in its first prompt.
  if ((reason !== "startup" && reason !== "clear") || callerOf(project)) return;
  const own = project.client && identify(project.client.processId());
  // The note of a client that is still open is kept for that client's next session.
  const note = deliver(
    project,
    (waiting) =>
      waiting.findLast(({ client }) => isSame(client, own)) ?? waiting.findLast(({ client }) => !isAlive(client)),
  );
  if (note) say(await briefing(project, note, clip(note.text, MAX_NOTE, `orch handoff show --id ${note.id}`)));
  else if (existingStore(project)?.handoffs.last({ scope: scopeOf(project), state: "waiting" })) {
    say(
      "A session that is still open has left a handoff note. Only if you are to continue its work: orch handoff take",
    );
  }
}

export async function take(project: Project) {
  const note = callerOf(project) ? undefined : deliver(project, (waiting) => waiting.at(-1));
  if (note) return { id: note.id, text: await briefing(project, note, note.text) };
  throw new UserError("no note is waiting for this session.", "To read the newest one, run `orch handoff show`.");
}

function deliver(project: Project, choose: (waiting: Handoff[]) => Handoff | undefined): Handoff | undefined {
  const store = existingStore(project);
  return store?.transaction(() => {
    const note = choose(store.handoffs.all({ scope: scopeOf(project), state: "waiting" }));
    return note && store.handoffs.update(note, { state: "delivered" });
  });
}

async function briefing(project: Project, { writtenAt }: Handoff, text: string): Promise<string> {
  const when = `${new Date(writtenAt).toISOString().slice(0, 16).replace("T", " ")} UTC`;
  const changes = clip(await describeWorktree(gitOf(project), project.root), MAX_CHANGES, "git status");
  return `An earlier session handed its work over at ${when}. Continue from its note, unless the user asks for something else.\n\n${text}\n\n${changes}`;
}
