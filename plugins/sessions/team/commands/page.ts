// page: what the run's page may read, and do in the user's name.
import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { type CommandContext, type Project, UserError, writeAtomic } from "orchestration-kit";
import * as v from "valibot";
import { onPath } from "../../../../core/programs.ts";
import { clip } from "../../common/text.ts";
import { storeFolder } from "../../store/place.ts";
import { maskDiff } from "../masking.ts";
import type { Options } from "../options.ts";
import type { Action } from "../page/protocol.ts";
import { servePage } from "../page/server.ts";
import { runView, seatDetail } from "../page/view.ts";
import { Team } from "../team.ts";
import { inbox, perform } from "./acts.ts";
import { resume, stop } from "./lifecycle.ts";
import { openWorld } from "./loop.ts";
import { expectUser, openTeam } from "./open.ts";
import { reopen } from "./steer.ts";

const MAX_DIFF = 500_000;

const REQUEST = v.object({
  run: v.number(),
  action: v.variant("kind", [
    v.object({ kind: v.literal("answer"), id: v.string(), text: v.pipe(v.string(), v.trim(), v.nonEmpty()) }),
    v.object({ kind: v.picklist(["send", "reopen"]), address: v.string(), text: v.string() }),
    v.object({ kind: v.literal("cancel"), address: v.string() }),
    v.object({ kind: v.literal("resume"), budget: v.optional(v.pipe(v.number(), v.finite())) }),
    v.object({ kind: v.picklist(["stop", "read"]) }),
  ]),
});

export async function page(
  { port = 0, noOpen }: { port?: number; noOpen: boolean },
  context: CommandContext,
  options: Options,
) {
  const { project, terminal } = context;
  expectUser(project, "page");
  openTeam(project);
  const { url, server } = await servePage(
    {
      read: (name, query) => read(project, name, query),
      act: async (request) => ({ text: await carryOut(project, options, actionIn(project, request)) }),
    },
    port,
  );
  const notice = `The run's page is at ${url}\nWhoever has that address can steer the run. Ctrl-C ends the page, and not the team.`;
  terminal?.output.write(`${terminal.wantsJson ? JSON.stringify({ url }) : notice}\n`);
  if (!noOpen) openBrowser(project, url);
  await once(server, "close");
  return { text: "The page is closed." };
}

async function read(project: Project, name: string, query: URLSearchParams) {
  const latest = openTeam(project);
  const run = query.get("run") ? latest.store.runs.last({ id: Number(query.get("run")) }) : latest.run;
  if (!run) return undefined;
  const team = new Team(latest.store, run);
  const world = await openWorld(project, team);
  const seat = () => team.seat(query.get("seat") ?? "");
  if (name === "run") return runView(team, world);
  if (name === "seat") return seatDetail(team, world, seat());
  if (name === "diff")
    return clip(maskDiff(await world.branches.diff(run, seat())), MAX_DIFF, `git log -p ${seat().branch}`);
  return undefined;
}

/** Each run has a Q1, so an answer from a page that shows an earlier run must not reach the latest. */
function actionIn(project: Project, request: unknown): Action {
  const { success, output } = v.safeParse(REQUEST, request);
  if (!success) throw new UserError("the request is incomplete.", "Fill in its text, or reload the page.");
  if (output.run !== openTeam(project).run.id)
    throw new UserError("a later run has been started.", "Choose it at the top of the page.");
  return output.action;
}

/** Through the same functions as the commands. Returns what to tell the user. */
async function carryOut(project: Project, options: Options, action: Action): Promise<string> {
  switch (action.kind) {
    case "answer": {
      const { id, again, delay } = await perform(project, "answer", action);
      if (again) throw new UserError(again, "Answer again.");
      return `Answered ${id}. ${delay}`;
    }
    case "send":
      return (await perform(project, "send", action)).text;
    case "reopen":
      return (await reopen(project, action.address, action.text)).text;
    case "cancel":
      return (await perform(project, "cancel", action)).text;
    case "resume":
      return (await resume(action, project, options)).text;
    case "stop":
      return (await stop(project)).text;
    case "read":
      inbox(project);
      return "Your mail is marked as read.";
  }
}

/** By way of a private file, since every user of the machine can read a program's arguments. */
function openBrowser(project: Project, url: string): void {
  const [opener] = onPath(process.platform === "darwin" ? "open" : "xdg-open");
  if (!opener) return;
  const file = path.join(storeFolder(project), "page.html");
  writeAtomic(file, `<!doctype html><meta http-equiv="refresh" content="0; url=${url}">`, { mode: 0o600 });
  const child = spawn(opener, [pathToFileURL(file).href], { detached: true, stdio: "ignore" });
  child.on("error", ({ message }) => project.warn(`No browser was opened: ${message}`)).unref();
}
