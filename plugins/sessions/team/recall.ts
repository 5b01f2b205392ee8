// Which earlier session of a seat to ask, and what the answer cost.
import { type TurnReport, UserError } from "orchestration-kit";
import { seatScope } from "../common/caller.ts";
import { required } from "../common/text.ts";
import type { Seat } from "../store/team-records.ts";
import { briefFor } from "./briefs.ts";
import { isSpent } from "./loop/allowance.ts";
import type { Fork } from "./loop/world.ts";
import { forRole, ORCH, type Team } from "./team.ts";

const PREFACE = "This is a question about your past work. Answer from what you know. Do no work, and run no command.";

export interface Recall {
  address: string;
  question: string;
  generation?: number;
}

export function beginRecall(team: Team, by: string, asked: Recall) {
  const seat = team.seat(asked.address);
  const question = required(asked.question, "the question");
  const sessions = sessionsOf(team, seat);
  const known = [...sessions.keys()].sort((a, b) => a - b);
  const generation = asked.generation ?? known.findLast((each) => each < seat.generation) ?? seat.generation;
  const session = sessions.get(generation);
  if (!session) {
    const remedy = known.length > 0 ? `Give --generation one of: ${known.join(", ")}.` : "It has had no session yet.";
    throw new UserError(`${seat.address} has no session of generation ${generation}.`, remedy);
  }
  const leftUsd = team.run.budgetUsd - team.run.spentUsd;
  if (isSpent(leftUsd)) throw new UserError("the budget is spent.", "Raise it: orch team resume --budget USD");

  const fork = forkOf(team, seat, { session, question, leftUsd });
  const askingWorker = team.openTurns({ seat: by })[0]?.worker;
  if (askingWorker && askingWorker !== fork.turn?.worker)
    throw new UserError("that session is on another machine.", "Send its seat mail, or search: orch team log WORDS");
  return { seat, generation, question, fork };
}

/** Returns what it cost. */
export function endRecall(team: Team, by: string, asked: Required<Recall> & { session: string; report: TurnReport }) {
  const { address, generation, question, session, report } = asked;
  // The cost that the client reports for a fork may include that of the original session, which was already charged.
  const before = team.store.turns.all({ run: team.run.id, session }).reduce((sum, { costUsd }) => sum + costUsd, 0);
  const total = report.sessionCostUsd ?? 0;
  const costUsd = total > before ? total - before : total;
  team.store.runs.update(team.run, { spentUsd: team.run.spentUsd + costUsd });
  if (report.ending === "done")
    team.log(by, "recall", `${address} (generation ${generation}): ${question}\nAnswer: ${report.text ?? ""}`);
  return costUsd;
}

/** By generation. Turns of format 1 do not name their session, but the notes that those sessions wrote do. */
function sessionsOf(team: Team, seat: Seat): Map<number, string> {
  const notes = team.store.handoffs.all({ scope: seatScope(seat), state: "delivered" });
  const turns = team.store.turns.all({ run: seat.run, seat: seat.address });
  const candidates = [
    ...notes.map(({ session }, at) => ({ session, generation: at + 1 })),
    ...turns,
    ...(seat.isResumable ? [seat] : []),
  ];
  return new Map(
    candidates.flatMap(({ session, generation }) =>
      session && session !== ORCH && generation ? [[generation, session]] : [],
    ),
  );
}

function forkOf(team: Team, seat: Seat, asked: { session: string; question: string; leftUsd: number }): Fork {
  const { model, effort, thresholds } = team.run.settings;
  const { session } = asked;
  return {
    turn: team.store.turns.last({ run: seat.run, session }),
    prompt: `${PREFACE}\n\n${asked.question}`,
    request: {
      session,
      cwd: seat.folder ?? team.run.root,
      isResumed: true,
      isReadOnlyFork: true,
      brief: briefFor(team, seat),
      budgetUsd: asked.leftUsd,
      model: forRole(model, seat.role),
      effort: forRole(effort, seat.role),
      handsOverAt: thresholds[seat.role],
      allowedTools: [],
      allowedCommands: [],
      forbiddenCommands: [],
      grants: [],
      longCache: false,
    },
  };
}
