// A worker's life: it takes tasks until it is stopped, and clears away those that are no longer its own.
import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { remembered, UserError } from "orchestration-kit";
import { waitUntil } from "../../../common/wait.ts";
import { Chores } from "../../host/chores.ts";
import { withoutAddress } from "../address.ts";
import { claimId, type Dbos, isActive, launch, loadDbos, QUEUE_POLL_MS, repoQueue, workerQueue } from "../database.ts";
import type { Clone } from "./orders.ts";
import { Task, tasksFolder } from "./task.ts";
import { registerWorkflows } from "./workflows.ts";

const SWEEP_MS = 1000;
/** For home to be told why the sessions ended, before the worker leaves. */
const FAREWELL_MS = 5000;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface Service extends Clone {
  origin: string;
  say(text: string): void;
}

export async function serve(service: Service): Promise<void> {
  const { host, identity, origin, say } = service;
  const tasks = new Map<string, Task>();
  const taskOf = (placement: string) => remembered(tasks, placement, () => new Task(host, placement));
  fs.mkdirSync(tasksFolder(host), { recursive: true });
  for (const placement of fs.readdirSync(tasksFolder(host))) taskOf(placement);

  let isLeaving = false;
  let refusal: { placement: string; problem: string } | undefined;
  registerWorkflows(loadDbos(), {
    ...service,
    taskOf,
    hasRoom: () => [...tasks.values()].reduce((sum, task) => sum + task.load(), 0) < identity.slots,
    isLeaving: () => isLeaving,
    refuse(placement, problem) {
      refusal ??= { placement, problem };
      isLeaving = true;
    },
  });
  const dbos = await launch(identity.key, [repoQueue(origin), workerQueue(identity.key)], host.warn);
  const polling = { minPollingIntervalMs: QUEUE_POLL_MS };
  await dbos.registerQueue(workerQueue(identity.key), polling);
  await dbos.registerQueue(repoQueue(origin), { ...polling, workerConcurrency: 1 });
  say(`${identity.name} takes the tasks of ${origin}, ${identity.slots} at once. Ctrl-C stops it.`);

  for (const signal of SIGNALS) {
    process.once(signal, () => {
      isLeaving = true;
    });
  }
  const chores = new Chores((message) => host.warn(withoutAddress(message)));
  for (; !isLeaving; await sleep(SWEEP_MS)) chores.start("clearing up", () => sweep(dbos, tasks, chores, say));

  await Promise.all([...tasks.values()].map((task) => task.stopTurns()));
  const isTold = () => [...tasks.values()].every((task) => task.ending.signal.aborted || task.openTurns().length === 0);
  await waitUntil(isTold, FAREWELL_MS);
  if (!refusal) return;
  await Promise.race([dbos.getResult(refusal.placement), sleep(FAREWELL_MS)]).catch(() => {});
  throw new UserError(`a task was refused: ${refusal.problem}`, "Then start the worker again.");
}

/** Home cancels a task's workflow when the task is closed or taken over, which may be while the worker is down. */
async function sweep(dbos: Dbos, tasks: Map<string, Task>, chores: Chores, say: Service["say"]): Promise<void> {
  const workflowIDs = [...tasks.keys()];
  if (workflowIDs.length === 0) return;
  const workflows = await dbos.listWorkflows({ workflowIDs, loadInput: false, loadOutput: false });
  for (const placement of workflowIDs) {
    const task = tasks.get(placement);
    const status = workflows.find(({ workflowID }) => workflowID === placement)?.status;
    if (!task || isActive(status)) continue;
    chores.start(`clearing up ${placement}`, async () => {
      task.ending.abort();
      await task.stopTurns();
      if (task.isAttended) return;
      // Home has yet to read the result of one that has ended by itself.
      if (status === "CANCELLED") await dbos.deleteWorkflows([placement, claimId(placement)]);
      const name = task.seat()?.address ?? "A task";
      tasks.delete(placement);
      say(`${name} has left. ${await task.remove()}`.trim());
    });
  }
}
