// Asks an earlier session of a seat, on a copy of it that can only read.
import { type Project, UserError } from "orchestration-kit";
import { seatScope } from "../../common/caller.ts";
import { required } from "../../common/text.ts";
import type { Seat } from "../../store/team-records.ts";
import { briefFor } from "../briefs.ts";
import { isSpent } from "../loop/allowance.ts";
import type { Fork } from "../loop/world.ts";
import { forRole, ORCH, type Team } from "../team.ts";
import { openWorld } from "./loop.ts";
import { act, openTeam } from "./open.ts";

const PREFACE = "This is a question about your past work. Answer from what you know. Do no work, and run no command.";

export async function recall(project: Project, args: { address: string; question: string; generation?: number }) {
  const team = openTeam(project);
  const seat = team.seat(args.address);
  const question = required(args.question, "the question");
  const sessions = sessionsOf(team, seat);
  const known = [...sessions.keys()].sort((a, b) => a - b);
  const generation = args.generation ?? known.findLast((each) => each < seat.generation) ?? seat.generation;
  const session = sessions.get(generation);
  if (!session) {
    const remedy = known.length > 0 ? `Give --generation one of: ${known.join(", ")}.` : "It has had no session yet.";
    throw new UserError(`${seat.address} has no session of generation ${generation}.`, remedy);
  }
  // Through `act`, so that a session that has lost its seat spends nothing.
  const leftUsd = act(project, ({ run }) => run.budgetUsd - run.spentUsd);
  if (isSpent(leftUsd)) throw new UserError("the budget is spent.", "Raise it: orch team resume --budget USD");

  const world = await openWorld(project, team);
  const report = await world.runnerOf(seat).fork(forkOf(team, seat, { session, question, leftUsd }));
  // The cost that the client reports for a fork may include that of the original session, which was already charged.
  const before = team.store.turns.all({ run: seat.run, session }).reduce((sum, { costUsd }) => sum + costUsd, 0);
  const total = report.sessionCostUsd ?? 0;
  const costUsd = total > before ? total - before : total;
  team.change(() => team.store.runs.update(team.run, { spentUsd: team.run.spentUsd + costUsd }));
  if (report.ending !== "done")
    throw new UserError(
      `that session did not answer: ${report.text ?? "the client printed nothing"}`,
      "Its notes remain: orch team log",
    );
  const text = report.text ?? "";
  act(project, (current, by) =>
    current.log(by, "recall", `${seat.address} (generation ${generation}): ${question}\nAnswer: ${text}`),
  );
  return { address: seat.address, generation, costUsd, text };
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
  const { command, model, effort, thresholds } = team.run.settings;
  const { session } = asked;
  return {
    turn: team.store.turns.last({ run: seat.run, session }),
    command,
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
