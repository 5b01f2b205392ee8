import { expect, test } from "vitest";
import { seatScope } from "../../../../plugins/sessions/common/caller.ts";
import { seatOf } from "../../../../plugins/sessions/common/writer.ts";
import { saveNote } from "../../../../plugins/sessions/handoff/note.ts";
import { haltTurns } from "../../../../plugins/sessions/team/loop/tick.ts";
import { describeMail, offer, send } from "../../../../plugins/sessions/team/mail.ts";
import { parsePlan } from "../../../../plugins/sessions/team/plan/plan.ts";
import { answer, ask, escalate } from "../../../../plugins/sessions/team/questions.ts";
import { finish, spawn } from "../../../../plugins/sessions/team/seats.ts";
import { adoptPlan } from "../../../../plugins/sessions/team/steering.ts";
import { Team } from "../../../../plugins/sessions/team/team.ts";
import { advance } from "../../../../plugins/sessions/walks/progress.ts";
import { note } from "../support.ts";
import { MINUTE, ScriptedWorld } from "./world.ts";

const DAY = 24 * 60 * MINUTE;
const STEPS = ["understand", "plan", "implement", "verify", "review", "commit"];
class Killed extends Error {}

/** Its sessions know only what they were told: by a prompt, by a hook, or by a command's answer. */
class Simulation extends ScriptedWorld {
  seed;
  /** Each message and answer has a mark, which is received once a turn that saw it has ended well. */
  sent = new Set();
  received = new Set();
  stepsDone = [];
  memories = new Map();
  outages = [];
  limitedUntil = 0;
  downUntil = 0;
  count = {
    crashes: 0,
    hangs: 0,
    limits: 0,
    notes: 0,
    parked: 0,
    apiOutages: 0,
    failedMerges: 0,
    replans: 0,
    busiest: 0,
  };

  random = () => {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return this.seed / 2 ** 32;
  };
  chance = (odds) => this.random() < odds;
  pick = (items) => items[Math.floor(this.random() * items.length)];

  /** Five minutes of a session's life. */
  play(session) {
    if (session.isHung) return;
    if (this.time < this.limitedUntil)
      return this.exit(session, { ending: "rate-limited", retryAt: this.limitedUntil });
    if (this.time < this.downUntil) return this.exit(session, { ending: "rate-limited", isOutage: true });
    const isLeader = ["coordinator", "supervisor"].includes(session.address);
    if (this.chance(isLeader ? 0.02 : 0.015)) {
      this.count.crashes++;
      return this.exit(session, {});
    }
    session.isHung = !isLeader && this.chance(0.003);
    if (session.isHung) return this.count.hangs++;

    const id = session.request.session;
    if (!this.memories.has(id)) this.memories.set(id, { tokens: 0, cost: 0 });
    const memory = this.memories.get(id);
    Object.assign(session, { heardAt: this.time, replied: true, heard: session.heard ?? "" });
    memory.tokens += isLeader ? 5000 : 10_000;
    memory.cost += 0.01;
    const news = session.heard ? this.hookMail(session) : session.prompt;
    session.heard += news || " ";
    const isOver = this.team.change(() => this.respond(session, memory, news));
    if (!isOver) return;
    for (const mark of session.heard.match(/#\d+#/g) ?? []) this.received.add(mark);
    this.exit(session, { ending: "done", replied: true, sessionCostUsd: memory.cost, contextTokens: memory.tokens });
  }

  mergeProblem = () => {
    if (!this.chance(0.2)) return undefined;
    this.count.failedMerges++;
    return `A conflict. ${this.mark()}`;
  };

  /** The user adds a task that builds on an old one. */
  replan() {
    const { text } = this.team.refresh().plan;
    const added = `## t${50 + this.count.replans}\nDepends on: t${10 * this.count.replans++}`;
    this.act(adoptPlan, parsePlan("plan.md", `${text}\n${added}`));
  }

  hookMail = ({ address }) => (this.chance(0.5) ? describeMail(this.act(offer, address)) : "");

  /** Returns whether the turn ends. */
  respond({ address, caller }, memory, news) {
    const { team, store } = this;
    const seat = seatOf(store, caller);
    for (const [, name] of news.matchAll(/^\s*Question (Q\d+) from/gm)) {
      if (team.questions({ name })[0].holder !== address || team.questions({ name })[0].answer) continue;
      if (this.chance(0.5)) escalate(team, address, name);
      else answer(team, address, name, this.mark());
    }
    for (const [, child] of news.matchAll(/(\S+) has failed \d+ times/g)) {
      if (team.seat(child).state === "failed") send(team, address, child, this.mark());
    }
    if (memory.tokens >= caller.threshold) {
      this.count.notes++;
      return saveNote(store, { scope: seatScope(seat), text: note("So far."), session: null, writtenAt: this.time });
    }
    if (address === "coordinator") return true;
    if (address === "supervisor") return this.supervise();

    memory.step = /^Step: (\w+)/m.exec(news)?.[1] ?? memory.step;
    if (team.unanswered().some(({ from }) => from === address)) return true;
    if (this.chance(0.015)) return ask(team, address, "Which way?");
    if (this.chance(0.025)) send(team, address, "parent", this.mark());
    const walk = team.walkOf(seat);
    if (walk.state === "done") return finish(team, address, "Done.");
    if (!this.chance(1 / 12)) return false;
    this.stepsDone.push(`${address} ${memory.step}`);
    memory.step = advance(store, walk, { outcome: "pass" }).step;
    return false;
  }

  supervise() {
    const { team } = this;
    for (const { name } of team.run.plan.tasks) if (!team.find(name)) spawn(team, "supervisor", { name });
    const open = team.seats({ parent: "supervisor" }).filter(({ state }) => state !== "finished");
    if (open.length === 0) finish(team, "supervisor", this.mark());
    else if (this.chance(0.3)) send(team, "supervisor", this.pick(open).address, this.mark());
    return true;
  }

  mark() {
    const mark = `#${this.sent.size}#`;
    this.sent.add(mark);
    return mark;
  }

  /** Returns whether the run goes on. */
  async advance() {
    this.time += 5 * MINUTE;
    if (this.chance(0.005)) {
      this.count.limits++;
      this.limitedUntil = this.time + this.pick([2, 20, 120]) * MINUTE;
    }
    if (this.chance(0.005)) {
      this.count.apiOutages++;
      this.downUntil = this.time + this.pick([12, 30, 90]) * MINUTE;
    }
    if ((this.time / MINUTE) % (24 * 60) === 0 && this.count.replans < 3) this.replan();
    for (const session of this.live()) this.play(session);
    if ((this.time / MINUTE) % 360 === 0) {
      for (const { name, from } of this.team.questions({ state: "parked" })) {
        this.count.parked++;
        this.act(answer, "user", name, `${from} ${this.mark()}`);
      }
    }
    if (this.time < this.outages.at(-1)?.until) return true;
    try {
      if (this.chance(0.01)) throw new Killed();
      return await this.tick();
    } catch (error) {
      if (!(error instanceof Killed)) throw error;
      this.outages.push({ from: this.time, until: this.time + this.pick([5, 5, 10, 30]) * MINUTE });
      this.team = new Team(this.store, this.store.runs.last(), () => this.time);
      return true;
    } finally {
      const seats = this.live().map(({ address }) => address);
      if (new Set(seats).size < seats.length) expect.fail(`a seat has two live sessions: ${seats}`);
      this.count.busiest = Math.max(this.count.busiest, seats.filter((address) => address.startsWith("t")).length);
    }
  }
}

function simulation(seed) {
  const needs = (at) =>
    [at - 7, at - 11].filter((other) => other >= 0 && (at + other) % 3 > 0).map((other) => `t${other}`);
  const plan = Array.from({ length: 50 }, (_, at) => `## t${at}\nDepends on: ${needs(at).join(", ") || "none"}`);
  const world = Object.assign(new Simulation(plan.join("\n"), { budgetUsd: 5000 }), { seed });
  world.hazard = () => {
    if (world.chance(0.01)) throw new Killed();
  };
  return world;
}

test.each((process.env.SEEDS ?? "1").split(",").map(Number))("four days and 50 tasks, with seed %i", async (seed) => {
  const world = simulation(seed);
  const began = world.time;
  while (await world.advance()) if (world.time - began > 8 * DAY) expect.fail("the run has stalled");
  const { team, store, count } = world;

  expect(team.refresh().state).toBe("finished");
  expect(world.time - began).toBeGreaterThan(4 * DAY);
  expect(Object.entries({ ...count, outages: world.outages.length }).filter(([, times]) => times === 0)).toEqual([]);
  expect(count.busiest).toBe(3);
  expect(world.live()).toEqual([]);

  expect([...world.sent].filter((mark) => !world.received.has(mark))).toEqual([]);
  expect(team.unanswered()).toEqual([]);
  const { tasks } = team.run.plan;
  expect(world.stepsDone.toSorted()).toEqual(
    tasks.flatMap(({ name }) => STEPS.map((step) => `${name} ${step}`)).sort(),
  );
  expect(tasks).toHaveLength(53);
  expect(world.merged.toSorted()).toEqual(tasks.map(({ name }) => `orch/${name}`).sort());
  expect(world.created).toHaveLength(tasks.length);
  for (const { name, needs } of tasks) {
    const startedFrom = world.created.find(([each]) => each === name);
    expect(startedFrom).toEqual(expect.arrayContaining(needs.map((other) => `orch/${other}`)));
  }
  expect(world.notices.filter(({ event }) => event === "question").length).toBeGreaterThanOrEqual(count.parked);
  const successors = world.sessions.filter(({ caller, request }) => caller.generation > 1 && !request.isResumed);
  expect(successors.filter(({ prompt }) => !/## Progress\n\w/.test(prompt))).toEqual([]);

  // A check-in is late only by as long as the loop was dead.
  for (const text of ["coordinator", "supervisor"]) {
    const times = store.log.all({ kind: "check-in", text }).map(({ at }) => at);
    expect(times.length).toBeGreaterThan(95);
    const late = times.filter((time, at) => {
      let due = (times[at - 1] ?? began) + 55 * MINUTE;
      for (const { from, until } of world.outages) if (from <= due && due < until && time > due) due = until;
      return time !== due;
    });
    expect(late).toEqual([]);
    expect(world.of(text).filter(({ prompt }) => prompt.includes("Check-in.")).length).toBeGreaterThan(80);
  }
});

test("stopped in the thick of it, no session is left, and none starts", async () => {
  const world = simulation(7);
  while (world.live().length < 4) await world.advance();
  world.hazard = () => {};
  world.store.runs.update(world.team.run, { state: "stopped" });
  await haltTurns(world.team, world);
  expect(await world.tick(60)).toBe(false);
  expect([world.live(), world.team.openTurns(), world.team.mail({ state: "offered" })]).toEqual([[], [], []]);
});
