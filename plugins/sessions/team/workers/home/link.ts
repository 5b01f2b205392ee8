// The loop's link to the database. It queues placements, sends their orders and reads their reports. Each of these has
// an id or a number in the store, so a loop that is killed does them again, and DBOS lets each count once.
import { packageVersion } from "orchestration-kit";
import type { Call, Placement } from "../../../store/worker-records.ts";
import { Chores } from "../../host/chores.ts";
import type { Host } from "../../host/host.ts";
import { countFailure } from "../../loop/settle.ts";
import type { Fork, World } from "../../loop/world.ts";
import { remind } from "../../mail.ts";
import { SILENCE_SECONDS } from "../../options.ts";
import { isClosed, isLive, ORCH, type Team, USER } from "../../team.ts";
import { expectAddress, withoutAddress } from "../address.ts";
import {
  APPLICATION_VERSION,
  CLAIM,
  claimId,
  type Dbos,
  FORK,
  isActive,
  launchAtHome,
  REPORTS,
  repoQueue,
  workerQueue,
} from "../database.ts";
import { landmarksOf, packOf } from "../packs.ts";
import type { Assignment, Failure, Order, Report } from "../protocol.ts";
import { NewsTeller } from "./news.ts";
import { takeBack, tipOf, turnsOf } from "./placements.ts";
import { type Home, takeReport } from "./reports.ts";
import { FORK_PATIENCE_MS } from "./runner.ts";

const HEARTBEATS_PER_SILENCE = 5;
/** PostgreSQL announces each report. This is for an announcement that is lost. */
const STREAM_POLL_MS = 10_000;
const UNCLOSED = ["queued", "claimed", "ready", "dropped"] as const;
const TAKEN = ["PENDING", "SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"] as const;

export class Link {
  readonly #home: Home;
  readonly #chores: Chores;
  readonly #news = new NewsTeller();
  /** These three hold the keys of placements. */
  readonly #enqueued = new Set<string>();
  readonly #followed = new Set<string>();
  readonly #heardAt = new Map<string, number>();
  #dbos: Dbos | undefined;
  #reachedAt = 0;

  constructor(host: Host, team: Team, world: World) {
    expectAddress();
    this.#home = { host, team, world };
    this.#chores = new Chores((message) => host.warn(withoutAddress(message)));
  }

  /** Whether workers still have to be told or heard, though the run may be over. */
  isNeeded(): boolean {
    const { team } = this.#home;
    const isPending = (placement: Placement) => !isLive(placement) || this.#isOver(placement);
    const hasTurns = team.openTurns().some(({ worker }) => worker !== null);
    return !team.isReplaced() && (hasTurns || this.#placements().some(isPending) || this.#calls().length > 0);
  }

  /** Starts whatever is due, and waits for none of it, since the database may be out of reach for hours. */
  pass(): void {
    const { host, team } = this.#home;
    for (const placement of this.#placements().filter(isLive)) {
      if (this.#isOver(placement)) team.store.placements.update(placement, { state: "dropped" });
      else if (placement.version !== packageVersion())
        team.change(() => takeBack(host, team, placement, `home is now at version ${packageVersion()}.`));
    }
    this.#news.tell(team);

    const dbos = this.#dbos;
    if (!dbos) return void this.#chores.start("database", () => this.#connect());
    const ordered = new Set(team.store.orders.all().map(({ placement }) => placement));
    for (const placement of this.#placements()) {
      if (!isLive(placement)) this.#start("closing", placement, () => this.#close(dbos, placement));
      else if (ordered.has(placement.id)) this.#start("orders", placement, () => this.#send(dbos, placement));
    }
    this.#chores.start("queueing", () => this.#enqueue(dbos));
    this.#chores.start("looking for workers", () => this.#survey(dbos));
    for (const call of this.#calls()) this.#chores.start(`recall ${call.id}`, () => this.#fork(dbos, call));
  }

  #start(kind: string, { task, id }: Placement, work: () => Promise<void>): void {
    this.#chores.start(`${kind} of ${task} (placement ${id})`, work);
  }

  /** With those of earlier runs that were replaced before their end. */
  #placements(): Placement[] {
    const { store, run } = this.#home.team;
    return UNCLOSED.flatMap((state) => store.placements.all({ state })).filter((each) => each.run <= run.id);
  }

  #calls = (): Call[] => this.#home.team.store.calls.all({ state: "waiting" });

  /** A run that is stopped keeps its worktrees and sessions, and gives up only its places in the queue. */
  #isOver(placement: Placement): boolean {
    const { team } = this.#home;
    if (placement.run !== team.run.id) return true;
    if (placement.state !== "ready" && team.run.state !== "running") return true;
    return isClosed(team.seat(placement.task)) && turnsOf(team, placement).length === 0;
  }

  get #silenceMs(): number {
    return (this.#home.team.run.settings.workerSilenceSeconds ?? SILENCE_SECONDS) * 1000;
  }

  get #heartbeatMs(): number {
    return this.#silenceMs / HEARTBEATS_PER_SILENCE;
  }

  async #connect(): Promise<void> {
    this.#dbos = await launchAtHome(this.#home.host.warn);
  }

  /** One after another, so that workers take them in the order of the plan. */
  async #enqueue(dbos: Dbos): Promise<void> {
    const { host, team } = this.#home;
    const due = this.#placements().filter(({ state, key }) => state === "queued" && !this.#enqueued.has(key));
    if (due.length === 0) return;
    const landmarks = await landmarksOf(host, tipOf(team.run));
    for (const placement of due) {
      const { key, task, version } = placement;
      const assignment: Assignment = { version, task, heartbeatMs: this.#heartbeatMs, landmarks };
      const queue = { queueName: repoQueue(team.run.origin as string), appVersion: APPLICATION_VERSION };
      await dbos.enqueueWorkflowWithOptions(
        { ...queue, workflowName: CLAIM, workflowID: claimId(key) },
        key,
        assignment,
      );
      this.#enqueued.add(key);
      // It may have been closed meanwhile, when there was no claim yet to cancel.
      if (!isLive(team.store.placements.reload(placement))) await this.#close(dbos, placement);
    }
  }

  async #send(dbos: Dbos, { id, key }: Placement): Promise<void> {
    const { host, team } = this.#home;
    for (const pending of team.store.orders.all({ placement: id })) {
      const order = pending.body as Order;
      if (order.commits) {
        const tips = [order.commits.tip, ...(order.kind === "set-up" ? [order.start] : [])];
        order.commits.pack = await packOf(host, tips, order.commits.known);
      }
      await dbos.send(key, order, String(pending.number), String(pending.number));
      team.store.orders.remove(pending);
    }
  }

  /** The worker sees that its workflow is cancelled, ends the sessions, and deletes it. */
  async #close(dbos: Dbos, placement: Placement): Promise<void> {
    const { store } = this.#home.team;
    // The claim first, or it could still start the task's workflow.
    await dbos.cancelWorkflow(claimId(placement.key));
    await dbos.cancelWorkflow(placement.key);
    store.transaction(() => {
      for (const order of store.orders.all({ placement: placement.id })) store.orders.remove(order);
      store.placements.update(placement, { state: "closed" });
    });
  }

  /** Follows the tasks that workers have taken, and takes back those that have failed there or fallen silent. */
  async #survey(dbos: Dbos): Promise<void> {
    const { host, team } = this.#home;
    const unfollowed = this.#placements().filter((each) => isLive(each) && !this.#followed.has(each.key));
    if (unfollowed.length === 0 && Date.now() - this.#reachedAt < this.#heartbeatMs / 4) return;
    // An empty list would match every workflow, and the query must be made, to know that the database is in reach.
    const workflowIDs = ["", ...unfollowed.flatMap(({ key }) => [key, claimId(key)])];
    const found = await dbos.listWorkflows({ workflowIDs, status: [...TAKEN], loadInput: false });
    const now = Date.now();
    // While home or the database was away, no worker could be heard. The database may also have lost its queue.
    if (now - this.#reachedAt > this.#silenceMs / 2) {
      this.#heardAt.clear();
      this.#enqueued.clear();
    }
    this.#reachedAt = now;

    const workflows = new Map(found.map((workflow) => [workflow.workflowID, workflow]));
    for (const placement of this.#placements().filter(isLive)) {
      const { key, state, worker } = placement;
      const workflow = workflows.get(key);
      const isInQueue = state === "queued" && !this.#followed.has(key) && !workflows.has(claimId(key));
      if (isInQueue || !this.#heardAt.has(key)) this.#heardAt.set(key, now);
      if (workflow && !isActive(workflow.status)) {
        const failure = (workflow.output as Failure | null) ?? { problem: `its workflow ended as ${workflow.status}.` };
        // What it reported while home was away comes first, or its commits and its cost would be lost.
        this.#start("reports", placement, () =>
          this.#follow(dbos, placement).finally(() => this.#fail(placement, failure)),
        );
      } else if (now - (this.#heardAt.get(key) ?? now) > this.#silenceMs) {
        const name = worker ? team.store.workers.reload({ id: worker }).name : "its worker";
        team.change(() => takeBack(host, team, placement, `${name} fell silent.`));
      } else if (workflow) this.#start("reports", placement, () => this.#follow(dbos, placement));
    }
  }

  #fail({ id }: Placement, { problem, isRefusal }: Failure): void {
    const { host, team } = this.#home;
    team.change(() => {
      const placement = team.store.placements.reload({ id });
      if (!isLive(placement)) return;
      const wasAtWork = turnsOf(team, placement).length > 0;
      takeBack(host, team, placement, problem);
      const task = team.seat(placement.task);
      if (!isRefusal && !wasAtWork && task.state === "open") countFailure(team, task, problem);
      if (!isRefusal || team.store.log.last({ run: team.run.id, kind: "refusal", text: problem })) return;
      team.log(ORCH, "refusal", problem);
      remind(team, USER, "A worker has refused a task, and stopped.", problem);
      team.notify("failed", problem);
    });
  }

  async #follow(dbos: Dbos, placement: Placement): Promise<void> {
    const { key } = placement;
    let count = this.#home.team.store.placements.reload(placement).reports;
    const pollingIntervalMs = Math.min(STREAM_POLL_MS, this.#heartbeatMs);
    this.#followed.add(key);
    try {
      for await (const report of dbos.readStream<Report>(key, REPORTS, { offset: count, pollingIntervalMs })) {
        await takeReport(this.#home, placement, report, ++count);
        this.#heardAt.set(key, Date.now());
        // A seat is waiting for the answer.
        if (report.calls) this.#start("orders", placement, () => this.#send(dbos, placement));
      }
    } catch (error) {
      if (isLive(this.#home.team.store.placements.reload(placement))) throw error;
    } finally {
      this.#followed.delete(key);
    }
  }

  /** A workflow of its own, since the task's may be long over. */
  async #fork(dbos: Dbos, call: Call): Promise<void> {
    const { workers, calls } = this.#home.team.store;
    const fork = call.body as Fork;
    const queueName = workerQueue(workers.reload({ id: fork.turn?.worker as number }).key);
    const workflowID = `${fork.request.session}-fork-${call.id}`;
    await dbos.enqueueWorkflowWithOptions(
      { queueName, appVersion: APPLICATION_VERSION, workflowName: FORK, workflowID },
      fork,
      packageVersion(),
    );
    // The command that asked may have been killed, and then nothing else would end the wait.
    const answer = await dbos.getResult<Call["answer"]>(workflowID, FORK_PATIENCE_MS / 1000);
    calls.update(call, answer ? { state: "answered", answer } : { state: "abandoned" });
    await dbos.deleteWorkflow(workflowID);
  }
}
