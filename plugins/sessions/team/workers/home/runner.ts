// Runs turns on workers. It only writes to the store, from where the loop's link takes the orders to the database, and
// reads the output that the link has brought home.
import { type TurnReport, UserError } from "orchestration-kit";
import type { Host } from "../../host/host.ts";
import { outputReader } from "../../host/output.ts";
import { restoreBranch } from "../../host/worktrees.ts";
import type { Fork, Launch, Runner } from "../../loop/world.ts";
import { MINUTE, type Team } from "../../team.ts";
import { callAndWait } from "../calls.ts";
import { recordsOf } from "../records.ts";
import { give, place, runForWorker, tipOf } from "./placements.ts";

export const FORK_PATIENCE_MS = 5 * MINUTE;

export function remoteRunner(host: Host, team: Team): Runner {
  const output = outputReader(host);
  return {
    ...output,
    // From here, a hung session looks like a broken link, so its worker judges that.
    peek: (turn) => ({ ...output.peek(turn), heardAt: team.now() }),
    worktreeOf(task) {
      const placement = team.placementOf(task);
      return placement ? (placement.state === "ready" ? "ready" : "coming") : "missing";
    },
    async prepare(task, run) {
      await restoreBranch(host.git, host.root, task.branch as string, tipOf(run));
      team.change(() => place(team, task));
      return null;
    },
    describe: async () => undefined,
    start: (launch) => team.change(() => start(team, launch)),
    fork: (fork) => askWorker(team, fork),
    isRunning: (turn) => turn.worker !== null,
    // The link tells the worker of the turn's `stopReason`, and settles the turn when the worker has ended it.
    end: async (turn) => (turn.worker === null ? { replied: false, denials: [] } : undefined),
  };
}

function start(team: Team, { turn, prompt }: Launch): void {
  const seat = team.seat(turn.seat);
  const placement = team.placementOf(seat);
  // A turn that gets no worker is settled as one that never began.
  if (placement?.state !== "ready" || team.store.turns.reload(turn).outcome) return;
  const mail = team.mail({ state: "offered", to: seat.address });
  const records = recordsOf(team.store, seat);
  team.store.turns.update(turn, { worker: placement.worker });
  give(team, placement, { kind: "start", run: runForWorker(team.run), seat, turn, prompt, mail, records });
}

async function askWorker({ store }: Team, fork: Fork): Promise<TurnReport> {
  const id = fork.turn?.worker;
  if (!id) throw new UserError("that session never began.", "Ask another with --generation.");
  const unanswered = new UserError(
    `${store.workers.reload({ id }).name}, which has that session, did not answer.`,
    "Start `orch team worker` there, or read its notes: orch team log",
  );
  return (await callAndWait(store, fork, FORK_PATIENCE_MS, unanswered)) as TurnReport;
}
