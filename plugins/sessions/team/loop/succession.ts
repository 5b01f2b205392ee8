import { seatScope } from "../../common/caller.ts";
import { oneLine } from "../../common/text.ts";
import type { Seat } from "../../store/team-records.ts";
import { ORCH, type Team } from "../team.ts";

const RECENT_ACTS = 15;

/**
 * Stores a note if the session left none, and then raises the generation, which shuts that session out. The seat's
 * next turn is a fresh session.
 * @param fault Why there is no note.
 */
export function handOver(team: Team, seat: Seat, fault?: string): void {
  const { handoffs, seats } = team.store;
  const scope = seatScope(seat);
  if (fault) {
    const author = { session: ORCH, client: null, tokens: null };
    handoffs.add({
      scope,
      text: noteFromRecords(team, seat, fault),
      state: "waiting",
      writtenAt: team.now(),
      ...author,
    });
  }
  for (const note of handoffs.all({ scope, state: "waiting" })) handoffs.update(note, { state: "delivered" });
  seats.update(seat, { generation: seat.generation + 1, session: null, isResumable: false, contextTokens: null });
  team.log(seat.address, "handoff", `to generation ${seat.generation}${fault ? ", with a note from the records" : ""}`);
}

function noteFromRecords(team: Team, seat: Seat, fault: string): string {
  const acts = team.store.log.all({ run: seat.run, by: seat.address }).slice(-RECENT_ACTS);
  const walk = team.walkOf(seat);
  const asked = team.awaitedBy(seat.address);
  const written = team.store.handoffs.all({ scope: seatScope(seat) }).findLast(({ session }) => session !== ORCH);
  return [
    "## Progress",
    "The last session left no note, so this one was built from the records.",
    ...acts.map(({ kind, text }) => `- ${kind}: ${oneLine(text, 200)}`),
    ...(walk?.history.length ? [`Steps so far: ${walk.history.map(({ step }) => step).join(", ")}`] : []),
    ...(seat.lastWords ? [`Its last words: ${seat.lastWords}`] : []),
    "## Remaining",
    `${walk?.state === "running" ? `The walk is at ${walk.step}. ` : ""}See what is already there (git status, git log, orch team status), and go on from it.`,
    "## Questions",
    asked.map(({ name, text }) => `${name}: ${oneLine(text, 200)}`).join("\n") || "None",
    "## Blockers",
    `The last session ${fault}`,
    ...(written ? ["", "The last note that a session did write, which may be behind:", written.text] : []),
  ].join("\n");
}
