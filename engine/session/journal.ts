// What has happened in a session. Hooks run at the same moment, so each appends a line and none rewrites another's.

import type { AgentEvent, Project } from "orchestration-kit";
import type { Hit } from "../ranking/hits.ts";
import { clipped } from "../text/lines.ts";
import { formatHit } from "../text/symbols.ts";

export interface Lead {
  path: string;
  name?: string;
  /** As the compaction prints it. */
  line: string;
}

const MAX_LEAD_LENGTH = 170;

export const leadOf = (hit: Hit): Lead => ({
  path: hit.path,
  name: hit.name,
  line: clipped(formatHit(hit), MAX_LEAD_LENGTH),
});

export type JournalNote =
  | { type: "workflow"; name: string; technology: string }
  /** The session now holds this text. */
  | { type: "sent"; digest: string }
  | { type: "compacted" | "reminded" | "subagent" | "denied" | "searched" }
  | { type: "task"; keywords: string[]; leads: Lead[] }
  /** From a prompt that adds to the running task. */
  | { type: "keywords"; keywords: string[] }
  | { type: "named" | "edited" | "opened"; paths: string[] }
  /** Code that a hook gave, or that the agent read. `ranges` are `PATH:FIRST-LAST`, and were true at time `at`. */
  | { type: "holds"; ranges: string[]; at: number }
  /** What a hook showed for the task: the symbols it printed, best first, and every file that it pointed to. */
  | { type: "shown"; leads: Lead[]; paths: string[] }
  /** `signals` are the words that chose its workflow. */
  | { type: "prompt"; signals: string[] }
  /** The words of the task in hand, or of the last one that was given to a subagent. */
  | { type: "request" | "delegated"; text: string }
  /** Edits up to this time have been looked at. `gone` are the files that were found deleted. */
  | { type: "checked"; at: number; gone: string[] }
  /** Files that a hook names if it runs out of time. */
  | { type: "pointed"; paths: string[] }
  /** A search of the source, by what a line must hold to match. */
  | { type: "sought"; literals: string[][] }
  | { type: "search"; pattern: string; key: string; counts: boolean; matchesKeyword: boolean };

type Of<Type extends JournalNote["type"]> = JournalNote & { type: Type };

const ENDING = ".jsonl";
const sessionsOf = (project: Project) => project.state.child("sessions");

export class Journal {
  readonly #event: Pick<AgentEvent, "project" | "session" | "subagent">;
  readonly #notes: JournalNote[] = [];

  /** A subagent sees its parent's notes up to its own start, and then its own. */
  constructor(event: Pick<AgentEvent, "project" | "session" | "subagent">) {
    this.#event = event;
    let followsParent = true;
    for (const line of sessionsOf(event.project)
      .read(event.session + ENDING)
      ?.toString()
      .split("\n") ?? []) {
      const note = parse(line);
      if (!note || (note.by ? note.by !== event.subagent : !followsParent)) continue;
      if (note.type === "subagent") followsParent = false;
      this.#notes.push(note);
    }
  }

  /** The session that was active last in this worktree. */
  static newest(project: Project): string | undefined {
    const sessions = sessionsOf(project);
    const names = sessions.list().filter((name) => name.endsWith(ENDING));
    return names.sort((a, b) => sessions.age(a) - sessions.age(b))[0]?.slice(0, -ENDING.length);
  }

  static removeOlderThan(project: Project, milliseconds: number): void {
    const sessions = sessionsOf(project);
    for (const name of sessions.list()) if (sessions.age(name) > milliseconds) sessions.remove(name);
  }

  /** Returns whether it was stored. */
  add(note: JournalNote): boolean {
    const { project, session, subagent } = this.#event;
    this.#notes.push(note);
    return sessionsOf(project).append(session + ENDING, JSON.stringify({ ...note, by: subagent }));
  }

  /** The notes of one type, from the last note of a type in `since` on if there is one. */
  all<Type extends JournalNote["type"]>(type: Type, ...since: JournalNote["type"][]): Of<Type>[] {
    const start = Math.max(
      0,
      this.#notes.findLastIndex((note) => since.includes(note.type)),
    );
    return this.#notes.slice(start).filter((note): note is Of<Type> => note.type === type);
  }

  last<Type extends JournalNote["type"]>(type: Type): Of<Type> | undefined {
    return this.all(type).at(-1);
  }

  /** The running task's keywords. */
  keywords(): string[] {
    return [...new Set([this.last("task"), ...this.all("keywords", "task")].flatMap((note) => note?.keywords ?? []))];
  }
}

/** A full disk can leave half a line. */
function parse(line: string): (JournalNote & { by?: string }) | undefined {
  try {
    return line ? JSON.parse(line) : undefined;
  } catch {
    return undefined;
  }
}
