// Warns once, then asks for the note, then says how to continue.
import type { AgentEvent, StopEvent, ToolResultEvent } from "orchestration-kit";
import { callerOf, scopeOf } from "../common/caller.ts";
import { identify } from "../common/process.ts";
import { isRetired } from "../common/writer.ts";
import type { Handoff } from "../store/records.ts";
import { existingStore } from "../store/store.ts";
import { isWriting, type Level } from "./gauge.ts";
import { howToContinue, request, warning } from "./messages.ts";
import { replaceEarlier } from "./note.ts";

/** What the session has been told. */
interface Told {
  /** When it was first found near its threshold. */
  nearAt?: number;
  /** Its size when it was last asked. */
  askedAt?: number;
  /** The note after which it was told how to continue. */
  note?: number;
}

const ASK_AGAIN_AFTER_TOKENS = 10_000;
/** A note no longer tells the whole story once the session has gone on this far. */
const STALE_AFTER_TOKENS = 30_000;
/** A note that no hook has signed counts only if it is about as new as the need for it. */
const RECENT_MS = 5 * 60_000;

export function onToolResult(event: ToolResultEvent, level: Level | undefined): void {
  const told = recall(event);
  const signed = isWriting(event.call) ? sign(event, level, Date.now() - RECENT_MS) : undefined;
  if (!level?.isNear || isRetired(event.project)) return;
  const note = signed ?? ownNote(event, told);
  const nearAt = told.nearAt ?? Date.now();

  if (note && isCurrent(note, level)) {
    if (told.note !== note.id && remember(event, { nearAt, note: note.id })) event.say(howToContinue(event.project));
  } else if (level.isPast) {
    const isDue = !told.askedAt || Math.abs(level.tokens - told.askedAt) >= ASK_AGAIN_AFTER_TOKENS;
    if (!isDue) return;
    remember(event, { nearAt, askedAt: level.tokens });
    event.say(request(level, event.project));
  } else if (!told.nearAt && remember(event, { nearAt })) event.say(warning(level));
}

export function onStop(event: StopEvent, level: Level, enforce: boolean): void {
  if ((!enforce && !callerOf(event.project)) || isRetired(event.project)) return;
  const told = recall(event);
  const note = sign(event, level, (told.nearAt ?? Date.now()) - RECENT_MS) ?? ownNote(event, told);
  if (note && isCurrent(note, level)) return;
  remember(event, { nearAt: told.nearAt ?? Date.now(), askedAt: level.tokens });
  event.hold(request(level, event.project));
}

const isCurrent = ({ tokens }: Handoff, level: Level) => tokens === null || level.tokens - tokens < STALE_AFTER_TOKENS;

function ownNote({ project, session }: AgentEvent, { nearAt = Date.now() }: Told): Handoff | undefined {
  const notes = existingStore(project)?.handoffs;
  const scope = scopeOf(project);
  const candidates = [notes?.last({ scope, session: null, state: "waiting" }), notes?.last({ scope, session })];
  return candidates.find((note) => note && (note.tokens !== null || note.writtenAt >= nearAt - RECENT_MS));
}

/** A command cannot see who ran it, nor how full that session is. The hook that follows it can. */
function sign({ project, session }: AgentEvent, level: Level | undefined, since: number): Handoff | undefined {
  const store = existingStore(project);
  return store?.transaction(() => {
    const waiting = store.handoffs.all({ scope: scopeOf(project), state: "waiting", client: null });
    const recent = waiting.filter(({ writtenAt }) => writtenAt >= since);
    const note = recent.findLast((each) => each.session === session) ?? recent.findLast((each) => !each.session);
    if (!note) return undefined;
    const client = project.client && identify(project.client.processId());
    store.handoffs.update(note, { session, client: client ?? null, tokens: note.tokens ?? level?.tokens ?? null });
    replaceEarlier(store, note);
    return note;
  });
}

const sessionsOf = ({ project }: AgentEvent) => project.state.child("sessions");
const recall = (event: AgentEvent) => sessionsOf(event).readJson<Told>(`${event.session}.handoff`) ?? {};
const remember = (event: AgentEvent, told: Told) =>
  sessionsOf(event).write(`${event.session}.handoff`, JSON.stringify(told));

/** After a compaction, the session has lost what it was told, and has room again. */
export const forget = (event: AgentEvent): void => sessionsOf(event).remove(`${event.session}.handoff`);
