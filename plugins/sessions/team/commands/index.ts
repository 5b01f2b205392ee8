// The declarations only. Every query loads this file, so what the commands do is loaded when one runs.
import { defineCommand, printable } from "orchestration-kit";
import type { Options } from "../options.ts";

const lifecycle = () => import("./lifecycle.ts");
const acts = () => import("./acts.ts");
const steer = () => import("./steer.ts");
const reading = () => import("./reading.ts");

const format = <Data extends { text: string }>({ text }: Data) => printable(text);
const word = (description: string) => ({ type: "string", positional: true, required: true, description }) as const;
const id = word("the question, such as Q1");
const budget = { type: "number", label: "USD", description: "the most that the whole run may spend" } as const;

export const teamCommands = (options: Options) => [
  defineCommand({
    name: "team start",
    description: "Check a plan, and start a team of sessions on it in the background",
    topic: "sessions",
    summary: "Run a plan with a team of sessions, to one tested branch",
    args: {
      plan: { type: "string", positional: true, description: "a markdown file, with a heading per task" },
      issues: { type: "list", label: "N,N", description: "make the plan from these GitHub issues" },
      label: { type: "string", label: "NAME", description: "or from the open issues that have this label" },
      budget,
      levels: { type: "number", default: 4, description: "3 has the supervisor deliver the plan as one task" },
      dryRun: { type: "boolean", description: "show the seats, the order and the limits, and start nothing" },
      replace: { type: "boolean", description: "give up a stopped run that has not finished" },
      skipTests: { type: "boolean", description: "start without first seeing the tests pass in a fresh worktree" },
      workers: { type: "boolean", description: "queue the tasks for workers, in the database of ORCH_DATABASE_URL" },
    },
    examples: [
      "orch team start plan.md --dry-run",
      "orch team start plan.md --budget 200",
      "orch team start --issues 12,15 --budget 50",
    ],
    run: async (args, context) => (await import("./start.ts")).start(args, context, options),
    format,
  }),
  defineCommand({
    name: "team status",
    description: "Show the team's seats, what has finished, and what is parked for the user",
    args: { watch: { type: "boolean", description: "keep it up to date, until the run ends" } },
    readOnly: true,
    run: async ({ watch }, context) => (await reading()).status(watch, context),
    format: ({ text }) => text,
  }),
  defineCommand({
    name: "team chat",
    description: "Open a seat's session in this terminal",
    args: { address: { type: "string", positional: true, default: "coordinator", description: "the seat" } },
    mcp: false,
    run: async ({ address }, context) => (await import("./chat.ts")).chat(address, context),
    format,
  }),
  defineCommand({
    name: "team watch",
    description: "Print what the seats say and do, as it happens",
    args: { address: { type: "string", positional: true, description: "only this seat, and its implementers" } },
    mcp: false,
    run: async ({ address }, context) => (await import("./watch.ts")).watch(address, context),
    format,
  }),
  defineCommand({
    name: "team summary",
    description: "Print what the run has done, as markdown for a pull request",
    readOnly: true,
    run: async (_, { project }) => (await reading()).summary(project),
    format,
  }),
  defineCommand({
    name: "team pr",
    description: "Push the run's branch, and open or update its pull request on GitHub",
    args: {
      follow: { type: "boolean", description: "turn failed checks and review comments into work, until it is closed" },
      base: {
        type: "string",
        label: "BRANCH",
        description: "what to merge into; by default, your branch if it is pushed",
      },
      dryRun: { type: "boolean", description: "show the request and where it would go, and send nothing" },
      withUnpushed: { type: "boolean", description: "also publish your own commits that no remote has yet" },
      budget,
      every: { type: "number", label: "SECONDS", default: 60, description: "how often --follow asks GitHub" },
    },
    mcp: false,
    run: async (args, context) => (await import("./pr.ts")).pr(args, context),
    format,
  }),
  defineCommand({
    name: "team page",
    description: "Serve a page on this machine from which to see and steer the run",
    args: {
      port: { type: "number", label: "N", description: "by default, any that is free" },
      noOpen: { type: "boolean", description: "only print its address" },
    },
    mcp: false,
    run: async (args, context) => (await import("./page.ts")).page(args, context, options),
    format,
  }),
  defineCommand({
    name: "team recall",
    description: "Ask an earlier session of a seat, on a copy that can change nothing",
    args: {
      address: word("the seat"),
      question: word("what to ask"),
      generation: { type: "number", label: "N", description: "by default, the last that handed over" },
    },
    run: async (args, { project }) => (await import("./recall.ts")).recall(project, args),
    format,
  }),
  defineCommand({
    name: "team reopen",
    description: "Send a finished, failed or cancelled seat back to work",
    args: { address: word("the seat"), text: word("what it should do") },
    run: async ({ address, text }, { project }) => (await steer()).reopen(project, address, text),
    format,
  }),
  defineCommand({
    name: "team replan",
    description: "Reread the plan, and merge your branch into the run's",
    args: { merge: { type: "string", label: "REV", description: "merge this in place of your branch" } },
    run: async ({ merge }, { project }) => (await steer()).replan(project, merge),
    format,
  }),
  defineCommand({
    name: "team questions",
    description: "List the team's questions. In a terminal, go through the parked ones",
    readOnly: true,
    run: async (_, context) => (await reading()).questions(context),
    format: (questions) =>
      questions
        .filter(({ state }) => state !== "answered")
        .map(
          ({ id, from, holder, state, text }) =>
            `${id} from ${from}, ${state} with ${holder}:\n${text.replace(/^/gm, "  ")}`,
        )
        .map(printable)
        .join("\n") || "No question is waiting.",
  }),
  defineCommand({
    name: "team answer",
    description: "Answer a question. The asker gets it, and it is logged",
    args: {
      id,
      text: { type: "string", positional: true, description: "the answer" },
      rule: { type: "string", positional: true, description: "after --always: a command's first words, or a rule" },
      always: { type: "boolean", description: "allow a denied call, or what a rule covers, to every seat of the run" },
    },
    examples: ['orch team answer Q1 "yes, always"', 'orch team answer Q1 --always "npm install"'],
    run: async (args, { project }) => (await acts()).perform(project, "answer", args),
    format: ({ id, from, delay, again }) => printable(again ?? `Answered ${id}, for ${from}. ${delay}`.trim()),
  }),
  defineCommand({
    name: "team escalate",
    description: "Pass a question up. Past the coordinator, it is parked for the user",
    args: { id, note: { type: "string", label: "TEXT", description: "what you would recommend" } },
    run: async (args, { project }) => (await acts()).perform(project, "escalate", args),
    format: ({ id, holder, state }) =>
      state === "parked" ? `${id} is parked for the user.` : `${id} is with ${holder}.`,
  }),
  defineCommand({
    name: "team ask",
    description: "Open a question with your seat's parent",
    args: { text: word("the question, with the options that you see") },
    run: async (args, { project }) => (await acts()).perform(project, "ask", args),
    format: ({ id, holder }) => `${id} is with ${holder}. The answer comes as mail: do other work, or end your turn.`,
  }),
  defineCommand({
    name: "team wait",
    description: "Get mail when another seat's question is answered, or its task is merged",
    args: { subject: { type: "string", positional: true, description: "a question or a seat; by default, any merge" } },
    run: async (args, { project }) => (await acts()).perform(project, "wait", args),
    format,
  }),
  defineCommand({
    name: "team withdraw",
    description: "Take back your question, or the request for a denied call that you no longer need",
    args: { subject: word("the question, or the first words of the call") },
    run: async (args, { project }) => (await acts()).perform(project, "withdraw", args),
    format,
  }),
  defineCommand({
    name: "team send",
    description: "Send mail to a seat",
    args: { address: word("a seat, or parent"), text: word("the message") },
    run: async (args, { project }) => (await acts()).perform(project, "send", args),
    format,
  }),
  defineCommand({
    name: "team inbox",
    description: "Print your unread mail from the team",
    args: { wait: { type: "boolean", description: "for the hooks of a chat: return when mail has come" } },
    run: async ({ wait }, { project }) =>
      wait ? (await import("./chat.ts")).waitForMail(project) : (await acts()).inbox(project),
    format,
    failed: (result) => "isOver" in result,
  }),
  defineCommand({
    name: "team spawn",
    description: "Start a seat under yours: a task with its own branch and worktree, or an implementer",
    args: {
      name: word("a task of the plan, or a new name"),
      brief: { type: "string", label: "TEXT", description: "what to do; a task of the plan needs none" },
      after: { type: "list", label: "NAME", description: "a seat that must finish first" },
    },
    run: async (args, { project }) => (await acts()).perform(project, "spawn", args),
    format,
  }),
  defineCommand({
    name: "team finish",
    description: "Report your work to your parent, and free your seat",
    args: {
      text: word("what was done, how it was tested, and what is left"),
      failed: { type: "boolean", description: "give the work up: it is not merged, and what depends on it waits" },
    },
    run: async ({ text, failed }, { project }) => (await acts()).finish(project, text, failed),
    format,
  }),
  defineCommand({
    name: "team cancel",
    description: "Close a seat below yours, and keep its work",
    args: { address: word("the seat") },
    run: async (args, { project }) => (await acts()).perform(project, "cancel", args),
    format,
  }),
  defineCommand({
    name: "team log",
    description: "Print what the team did and decided, or search it",
    args: {
      words: { type: "list", positional: true, description: "keep the entries that hold all of these" },
      limit: { type: "number", default: 200, description: "how many of the newest" },
    },
    examples: ["orch team log answer", "orch team log session expiry"],
    readOnly: true,
    run: async (args, { project }) => (await reading()).log(project, args),
    format: (entries) =>
      entries
        .map(
          ({ at, by, kind, text }) =>
            `${at.slice(0, 19)}Z ${by} ${kind}${text && `: ${text.replaceAll("\n", "\n    ")}`}`,
        )
        .map(printable)
        .join("\n") || "Nothing is in the log for that.",
  }),
  defineCommand({
    name: "team stop",
    description: "End the team's sessions and its loop, and keep all work",
    run: async (_, { project }) => (await lifecycle()).stop(project),
    format,
  }),
  defineCommand({
    name: "team resume",
    description: "Carry on with a team that was stopped, killed or out of budget",
    args: { budget },
    run: async (args, { project }) => (await lifecycle()).resume(args, project, options),
    format,
  }),
  defineCommand({
    name: "team clean",
    description: "Remove the worktrees of closed tasks whose work is all committed and merged",
    args: { ignored: { type: "boolean", description: "also those with ignored files that are nowhere else" } },
    run: async ({ ignored }, context) => (await import("./clean.ts")).clean(ignored, context),
    format,
  }),
  defineCommand({
    name: "team worker",
    description: "Take the tasks of a team that was started with --workers, in another clone with the same origin",
    args: {
      slots: { type: "number", label: "N", description: "sessions at once; by default, options.team.concurrency" },
    },
    mcp: false,
    run: async (args, context) => (await import("./worker.ts")).worker(args, context, options),
    format,
  }),
  defineCommand({
    name: "team loop",
    description: "Run the team's loop in the foreground, as start and resume do in the background",
    mcp: false,
    run: async (_, { project }) => (await import("./loop.ts")).loop(project),
    format,
  }),
];
