// A team on a real store, with a simulated clock and a runner whose sessions the test plays.
import { Store } from "../../../../plugins/sessions/store/store.ts";
import { tick } from "../../../../plugins/sessions/team/loop/tick.ts";
import { parsePlan } from "../../../../plugins/sessions/team/plan/plan.ts";
import { createTeam } from "../../../../plugins/sessions/team/seats.ts";
import { DELIVER } from "../../../../plugins/sessions/walker/deliver.ts";

export const MINUTE = 60_000;

export class ScriptedWorld {
  time = Date.UTC(2030, 0, 1);
  /** Every session that was started, with its launch. */
  sessions = [];
  created = [];
  /** Called wherever the loop could be killed. */
  hazard = () => {};

  constructor(planText, { file = ":memory:", settings = {}, ...run } = {}) {
    const thresholds = { coordinator: 500_000, supervisor: 400_000, orchestrator: 400_000, implementer: 400_000 };
    const defaults = { command: "none", allowedTools: [], queries: [], briefs: {}, walk: DELIVER, thresholds };
    const given = {
      ...{
        root: "/repo",
        base: "base",
        branch: "run",
        plan: parsePlan("plan.md", planText),
        origin: null,
        levels: 4,
        budgetUsd: 100,
        ...run,
      },
      settings: { ...defaults, concurrency: 3, checkEveryMinutes: 55, ...settings },
    };
    this.store = new Store(file);
    this.team = createTeam(this.store, given, () => this.time);
  }

  runner = {
    start: (launch, record) => {
      this.hazard();
      const session = { ...launch, address: launch.caller.address, isLive: false, heardAt: this.time };
      record({ pid: this.sessions.push(session), started: "" });
      this.hazard();
      session.isLive = true;
    },
    isRunning: ({ process }) => this.isAlive(process),
    worktreeOf: ({ folder }) => (folder ? "ready" : "missing"),
    prepare: ({ branch }) => branch.replace("orch", "/repo"),
    describe: ({ branch }) => `Branch: ${branch}`,
    progress: () => ({}),
    peek: ({ process }) => ({ heardAt: this.sessions[process.pid - 1].heardAt, isRateLimited: false }),
    end: async ({ process }) => {
      this.hazard();
      const session = this.sessions[process?.pid - 1] ?? {};
      session.isLive = false;
      this.hazard();
      return { replied: session.replied ?? false, denials: [], ...session.report };
    },
    discard: () => this.hazard(),
  };

  runnerOf = () => this.runner;
  isAlive = (process) => this.sessions[process?.pid - 1]?.isLive === true;
  self = { pid: 0, started: "" };
  /** The tasks' branches that the run's has taken in, in order. */
  merged = [];
  notices = [];
  /** What is wrong with merging a branch, if anything. */
  mergeProblem = () => undefined;

  branches = {
    branchOff: (name, from) => {
      this.created.push([name, from, ...this.merged]);
      return `orch/${name}`;
    },
    tryMerge: (_, { revision }) => {
      const problem = this.mergeProblem(revision);
      return problem ? { problem } : { commit: revision };
    },
    keepBranch: () => true,
    advance: (branch, commit) => {
      if (!this.merged.includes(commit)) this.merged.push(commit);
      return branch;
    },
  };

  chore = (_, work) => work();
  notify = ({ event, text }) => void this.notices.push({ event, text });

  live = () => this.sessions.filter(({ isLive }) => isLive);
  at = (address) => this.live().find((session) => session.address === address);
  of = (address) => this.sessions.filter((session) => session.address === address);

  /** Runs a function of the team's as a command would. */
  act = (work, ...args) => this.team.change(() => work(this.team, ...args));

  exit(session, report = { ending: "done", replied: true }) {
    Object.assign(session, { isLive: false, report });
  }

  /** Ends these seats' turns well, and lets the loop see it. */
  async rest(...addresses) {
    for (const address of addresses) this.exit(this.at(address));
    return this.tick();
  }

  tick(minutes = 0) {
    this.time += minutes * MINUTE;
    return tick(this.team, this);
  }
}
