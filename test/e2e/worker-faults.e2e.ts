// Home, three workers and the database, each in a network namespace. The client is a shell script.
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { identify } from "../../plugins/sessions/common/process.ts";
import { addOrigin, Worker } from "../plugins/sessions/team/clones.ts";
import { spawning, teamRepo } from "../plugins/sessions/team/scripted.ts";
import { Postgres } from "../support/postgres.ts";
import { network } from "./support/network.ts";

const TASKS = Array.from({ length: 30 }, (_, at) => `t${at + 1}`);
/** Each of the last ten needs one of the first. */
const needOf = (task) => TASKS[TASKS.indexOf(task) - 20];
const until = (check) => vi.waitFor(check, { timeout: 300_000, interval: 100 });

/** A file `hold-WORKER` makes the next task there stop between its two commits, until that file is gone. */
const script = (task) => `
  worker=$(basename "$(dirname "$ORCH_REPO")")
  [ -f ${task}.first ] || { echo $worker > ${task}.first; git add -A; git commit -qm first; }
  if [ -f "$notes/hold-$worker" ] && mkdir "$notes/held-$worker" 2> /dev/null; then
    echo ${task} $$ > "$notes/held-$worker/task"
    while [ -f "$notes/hold-$worker" ]; do sleep 0.1; done
  fi
  cat ${needOf(task) ? `${needOf(task)}.second` : ""} < /dev/null > /dev/null || exit
  echo $worker > ${task}.second; git add -A; git commit -qm second; orch team finish Done. > /dev/null 2>&1`;

test("30 tasks end on one green branch, each merged once, through kills and a partition", {
  timeout: 900_000,
}, async () => {
  const { enterHub, addMachine } = await network();
  const postgres = new Postgres(5432, enterHub).start();
  onTestFinished(() => postgres.kill());
  const {
    repo,
    client,
    store: open,
  } = teamRepo(
    {
      "supervisor.sh": spawning(TASKS.join(" ")),
      ...Object.fromEntries(TASKS.map((task) => [`${task}.sh`, script(task)])),
    },
    TASKS.map((task) => `## ${task}\n${needOf(task) ? `Depends on: ${needOf(task)}\n` : ""}`).join("\n"),
    {
      team: { workerSilenceSeconds: 10, concurrency: 2 },
      walker: { testCommand: "sh check.sh" },
      files: {
        "check.sh":
          'for file in *.first; do [ ! -f "$file" ] || [ -f "$(basename "$file" .first).second" ] || exit 1; done',
      },
    },
  );
  addOrigin(repo);
  const home = await addMachine();
  repo.env.ORCH_DATABASE_URL = postgres.url("orch", home.hub);
  async function addWorker(name) {
    const machine = await addMachine();
    const worker = new Worker(repo, name);
    worker.env.ORCH_DATABASE_URL = postgres.url("orch", machine.hub);
    const start = () => worker.start(`${machine.enter} orch team worker`);
    start();
    return { ...machine, start, kill: () => worker.stop("SIGKILL"), printed: worker.printed };
  }
  client.write({ "hold-north": "", "hold-south": "" });
  repo.sh(`${home.enter} orch team start plan.md --budget 500 --workers`);
  const north = await addWorker("north");
  const south = await addWorker("south");
  const west = await addWorker("west");
  const store = open();
  const finished = (count) =>
    until(() => expect(store.seats.all({ state: "finished" }).length).toBeGreaterThanOrEqual(count));
  const isMerged = (task) => until(() => expect(store.seats.last({ address: task }).state).toBe("finished"));
  /** Once its first commit has come home. */
  async function heldOn(name) {
    await until(() => expect(client.read(`held-${name}/task`)).toContain("\n"));
    const [task, pid] = client.read(`held-${name}/task`).trim().split(" ");
    await until(() => repo.sh(`git show orch/${task}:${task}.first`));
    return { task, pid: Number(pid) };
  }

  // One worker is cut off, and finishes its task alone. Another dies, and leaves its session running.
  const cutOff = await heldOn("north");
  const orphan = await heldOn("south");
  north.unplug();
  client.sh("rm hold-north");
  await south.kill();
  await isMerged(cutOff.task);
  await isMerged(orphan.task);
  north.plug();
  south.start();
  await until(() => expect(identify(orphan.pid)).toBeUndefined());

  await finished(12);
  process.kill(store.runs.last().loop.pid, "SIGKILL");
  await sleep(2000);
  repo.sh(`${home.enter} orch team resume`);
  await finished(16);
  postgres.kill();
  await sleep(2000);
  postgres.start();
  await finished(22);
  await west.kill();
  west.start();
  await finished(30);

  const { branch } = store.runs.last();
  const merges = repo.sh(`git log --first-parent --merges --format=%s main..${branch}`).split("\n");
  expect(merges.sort()).toEqual(TASKS.map((task) => `Merge ${task}`).sort());
  expect(store.log.all({ kind: "finish" })).toHaveLength(30);
  expect(repo.sh(`git checkout -q --detach ${branch}; sh check.sh; ls *.first *.second | wc -l`)).toBe("60");
  // The first commits were kept, and the second that the cut-off worker made was refused.
  const authorsOf = ({ task }) => repo.sh(`cat ${task}.first ${task}.second`).split("\n");
  expect([authorsOf(cutOff), authorsOf(orphan)]).toEqual([
    ["north", "west"],
    ["south", "west"],
  ]);
  expect(repo.at("../north").sh(`git show orch/${cutOff.task}:${cutOff.task}.second`)).toBe("north");
  await until(() => expect(north.printed()).toContain(`${cutOff.task} has left`));
  expect(repo.read(".git/orchestration-sessions/loop.log") + north.printed()).not.toContain("10.0.");
});
