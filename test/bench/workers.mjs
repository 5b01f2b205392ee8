// How fast workers finish tasks, and what home asks of the database. All runs on this machine, so the client is a
// script that sleeps. Usage, with a scratch database and no TLS: ORCH_DATABASE_URL=… node workers.mjs [rate|load]
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { environment, scratch, sh } from "./harness.mjs";

const { ORCH_DATABASE_URL } = process.env;
if (!ORCH_DATABASE_URL) throw new Error("Set ORCH_DATABASE_URL to a scratch database.");
const [only] = process.argv.slice(2);

const RATE = { tasks: 24, seconds: 20, slots: 2 };
const LOAD = { seats: 200, workers: 4, printsEverySeconds: 5, printedBytes: 2000, sampleSeconds: 60 };

const clientFor = (tasks, work) => `#!/bin/bash
cat > /dev/null
case $ORCH_SEAT in
  supervisor) if mkdir "$0.spawned" 2> /dev/null; then for task in ${tasks.join(" ")}; do orch team spawn $task; done; fi;;
  t*) ${work};;
esac
echo '{"type":"assistant","message":{"usage":{"input_tokens":1}}}'
echo '{"type":"result","subtype":"success","result":"ok","total_cost_usd":0.01}'`;

/** Calls `measure` once all tasks are queued and the workers have been started. */
async function withTeam({ count, work, workers, slots, homeUrl = ORCH_DATABASE_URL }, measure) {
  const folder = fs.mkdtempSync(path.join(scratch, "team-"));
  const home = path.join(folder, "home");
  const command = path.join(folder, "client");
  const tasks = Array.from({ length: count }, (_, at) => `t${at}`);
  fs.mkdirSync(home);
  fs.writeFileSync(command, clientFor(tasks, work), { mode: 0o755 });
  fs.writeFileSync(path.join(home, "plan.md"), tasks.map((task) => `## ${task}\n`).join(""));
  const options = { team: { command }, walker: { testCommand: "true" } };
  fs.writeFileSync(path.join(home, "orchestration.config.json"), JSON.stringify({ options }));
  sh(home, "git init -q && git add -A && git commit -qm first");
  sh(home, "git clone -q --bare . ../origin.git && git remote add origin ../origin.git");
  const atHome = { ...environment, ORCH_DATABASE_URL: homeUrl };
  // Not `sh`, which would block the relay in this process.
  const orch = (...words) =>
    once(spawn("orch", words, { cwd: home, env: atHome, stdio: ["ignore", "ignore", 2] }), "exit");
  const tasksIn = (state) =>
    JSON.parse(sh(home, "orch team status --json")).seats.filter(
      (seat) => seat.role === "orchestrator" && seat.state === state,
    );
  const untilAll = async (state) => {
    while (tasksIn(state).length < count) await sleep(Math.max(2000, count * 50));
  };

  await orch("team", "start", "plan.md", "--budget", "1000", "--workers");
  const running = [];
  try {
    await untilAll("queued");
    for (let at = 0; at < workers; at++) {
      sh(folder, `git clone -q origin.git worker${at} && cd worker${at} && orch init`);
      const place = { cwd: path.join(folder, `worker${at}`), env: { ...environment, ORCH_DATABASE_URL } };
      running.push(
        spawn("orch", ["team", "worker", "--slots", String(slots)], { ...place, stdio: ["ignore", "ignore", 2] }),
      );
    }
    return await measure(untilAll);
  } finally {
    await orch("team", "stop");
    await Promise.all(running.map((worker) => worker.kill() && once(worker, "exit")));
  }
}

async function rate(workers) {
  const work = `sleep ${RATE.seconds}; touch $ORCH_SEAT; git add -A; git commit -qm work; orch team finish Done.`;
  const minutes = await withTeam({ count: RATE.tasks, work, workers, slots: RATE.slots }, async (untilAll) => {
    const start = performance.now();
    await untilAll("finished");
    return (performance.now() - start) / 60_000;
  });
  const ideal = (workers * RATE.slots * 60) / RATE.seconds;
  console.log(`${workers} workers: ${(RATE.tasks / minutes).toFixed(1)} tasks a minute, of ${ideal} with no overhead`);
}

/** Stands between home and the database, and counts. The server ends each statement with ReadyForQuery. */
async function countingRelay() {
  const READY_FOR_QUERY = "Z\0\0\0\x05";
  const url = new URL(ORCH_DATABASE_URL);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const counts = { statements: 0, bytes: 0, connections: 0 };
  const server = net.createServer((home) => {
    const database = net.connect(target);
    counts.connections++;
    home.on("close", () => counts.connections--).on("error", () => database.destroy());
    database.on("error", () => home.destroy());
    for (const side of [home, database]) side.on("data", (chunk) => (counts.bytes += chunk.length));
    database.on("data", (chunk) => (counts.statements += chunk.toString("latin1").split(READY_FOR_QUERY).length - 1));
    home.pipe(database).pipe(home);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  url.host = `127.0.0.1:${server.address().port}`;
  return { url: url.href, counts };
}

async function load() {
  const { seats, workers, printsEverySeconds, printedBytes, sampleSeconds } = LOAD;
  const line = JSON.stringify({
    type: "assistant",
    message: { content: [{ type: "text", text: "x".repeat(printedBytes) }] },
  });
  const work = `while sleep ${printsEverySeconds}; do echo '${line}'; done`;
  const { url, counts } = await countingRelay();
  await withTeam({ count: seats, work, workers, slots: seats / workers, homeUrl: url }, async (untilAll) => {
    await untilAll("working");
    await sleep(10_000);
    const before = { ...counts };
    await sleep(sampleSeconds * 1000);
    const perSecond = (name) => (counts[name] - before[name]) / sampleSeconds;
    console.log(
      `${seats} seats: home makes ${perSecond("statements").toFixed(0)} statements and moves ${(perSecond("bytes") / 1000).toFixed(0)} kB a second, on ${counts.connections} connections`,
    );
  });
}

if (only !== "load") for (const workers of [1, 2, 4]) await rate(workers);
if (only !== "rate") await load();
