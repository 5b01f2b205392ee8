// A worker's workflows. DBOS gives each to one worker, and takes it up again where it was when that one is restarted.
import { messageOf } from "orchestration-kit";
import { waitUntil } from "../../../common/wait.ts";
import type { Call } from "../../../store/worker-records.ts";
import { localRunner } from "../../host/runner.ts";
import type { Fork } from "../../loop/world.ts";
import { refusalFrom } from "../calls.ts";
import { CLAIM, type Dbos, FORK, REPORTS, TASK, workerQueue } from "../database.ts";
import type { Assignment, Failure, Order } from "../protocol.ts";
import { expectSameVersion, Refusal } from "./consent.ts";
import { workerFolder } from "./identity.ts";
import { type Clone, obey } from "./orders.ts";
import { Reporter } from "./reporter.ts";
import type { Task } from "./task.ts";

/** The event by which a task tells its claim that it now counts towards the worker's load. */
const TAKEN = "taken";
const TAKEN_PATIENCE_SECONDS = 30;
const ORDER_PATIENCE_SECONDS = 3600;

export interface Workplace extends Clone {
  /** Opens its store if that is not yet open. */
  taskOf(placement: string): Task;
  hasRoom(): boolean;
  isLeaving(): boolean;
  /** Stops the worker, once the workflow of that placement has told home why. */
  refuse(placement: string, problem: string): void;
  say(text: string): void;
}

export function registerWorkflows(dbos: Dbos, place: Workplace): void {
  const task = dbos.registerWorkflow((assignment: Assignment) => attend(dbos, place, assignment), { name: TASK });

  // Moves a task from the repo's queue to this worker's. A worker runs one claim at a time, and this one ends only when
  // it has room for another. A queue's own limit would be the same for all workers, and would count idle tasks.
  async function claim(placement: string, assignment: Assignment): Promise<void> {
    await dbos.startWorkflow(task, { workflowID: placement, queueName: workerQueue(place.identity.key) })(assignment);
    await dbos.getEvent(placement, TAKEN, TAKEN_PATIENCE_SECONDS);
    await dbos.runStep(() => waitUntil(() => place.hasRoom() && !place.isLeaving()), { name: "wait for room" });
  }
  dbos.registerWorkflow(claim, { name: CLAIM });

  const fork = (asked: Fork, version: string) => dbos.runStep(() => answer(place, asked, version), { name: FORK });
  dbos.registerWorkflow(fork, { name: FORK });
}

/** One task's stay. It ends when home cancels it, or else with what went wrong. */
async function attend(dbos: Dbos, place: Workplace, assignment: Assignment): Promise<Failure | undefined> {
  const placement = dbos.workflowID as string;
  const failureFrom = (error: unknown): Failure => {
    if (!(error instanceof Refusal)) return { problem: `on ${place.identity.name}: ${messageOf(error)}` };
    place.refuse(placement, error.message);
    return { problem: error.message, isRefusal: true };
  };
  try {
    expectSameVersion(place.identity.name, assignment.version);
  } catch (error) {
    return failureFrom(error);
  }

  // A task that arrives as the worker leaves waits for its next start, or home's settings of now would be stale by then.
  await waitUntil(() => !place.isLeaving());
  const task = place.taskOf(placement);
  async function carryOut(order: Order): Promise<Failure | undefined> {
    // The order is left for the worker's next start.
    await waitUntil(() => !place.isLeaving());
    return obey(place, task, order).then(() => undefined, failureFrom);
  }
  const report = () => new Reporter(task).run(place.identity, assignment, (each) => dbos.writeStream(REPORTS, each));

  let reporting: Promise<unknown> | undefined;
  task.isAttended = true;
  place.say(`${assignment.task} is here.`);
  try {
    await dbos.setEvent(TAKEN, true);
    // It fails only with the workflow, which the wait for an order finds out too.
    reporting = dbos.runStep(report, { name: "report" }).catch(() => {});
    for (let number = 0; !task.ending.signal.aborted; ) {
      const order = await dbos.recv<Order>(String(number), ORDER_PATIENCE_SECONDS);
      if (!order) continue;
      const failure = await dbos.runStep(() => carryOut(order), { name: order.kind });
      if (failure) return failure;
      number++;
    }
    return undefined;
  } finally {
    task.ending.abort();
    await reporting;
    // So that home looks for a failure at once. A workflow that home has cancelled can no longer do this.
    await dbos.closeStream(REPORTS).catch(() => {});
    task.isAttended = false;
  }
}

async function answer({ host, identity, settings }: Clone, fork: Fork, version: string): Promise<Call["answer"]> {
  try {
    expectSameVersion(identity.name, version);
    return { result: await localRunner({ ...host, folder: workerFolder(host) }).fork(fork, settings.command) };
  } catch (error) {
    return refusalFrom(error);
  }
}
