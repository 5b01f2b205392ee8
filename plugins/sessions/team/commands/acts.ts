// Has an act or a reading carried out where the run's records are: here, or for a seat on a worker, at home.
import { type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { gitOf, taskStoreFolder } from "../../store/place.ts";
import { ACTS } from "../acts.ts";
import { refusalOf } from "../host/merging.ts";
import { factsOf } from "../host/worktrees.ts";
import type { World } from "../loop/world.ts";
import * as mail from "../mail.ts";
import { READINGS } from "../readings.ts";
import { type Team, USER } from "../team.ts";
import { callHome } from "../workers/calls.ts";
import { openWorld } from "./loop.ts";
import { act, openTeam } from "./open.ts";

type Acts = typeof ACTS;
type Readings = typeof READINGS;

export async function perform<Name extends keyof Acts>(project: Project, name: Name, args: Parameters<Acts[Name]>[2]) {
  type Result = ReturnType<Acts[Name]>;
  if (taskStoreFolder(project)) return (await callHome(project, { kind: "act", name, args })) as Result;
  const work = ACTS[name] as (team: Team, by: string, args: unknown) => Result;
  return act(project, (team, by) => work(team, by, args));
}

export async function read<Name extends keyof Readings>(
  project: Project,
  name: Name,
  args?: Parameters<Readings[Name]>[2],
) {
  type Result = ReturnType<Readings[Name]>;
  if (taskStoreFolder(project)) return (await callHome(project, { kind: "reading", name, args })) as Result;
  const work = READINGS[name] as (team: Team, world: World, args: unknown) => Result;
  const team = openTeam(project);
  return work(team, await openWorld(project, team), args);
}

export async function finish(project: Project, text: string, hasFailed: boolean) {
  const caller = callerOf(project);
  const team = openTeam(project);
  const seat = caller && team.seat(caller.address);
  const facts = seat ? await factsOf(gitOf(project), seat) : [];
  // The merge cannot look into a worker's worktree, nor at its ignored files, so that is done now.
  if (taskStoreFolder(project) && seat?.branch && !hasFailed && team.walkOf(seat)?.state !== "stuck") {
    const refusal = await refusalOf(gitOf(project), team.run, { revision: seat.branch, folder: seat.folder });
    if (refusal) throw new UserError(`your task could not be merged. ${refusal}`, "Then finish again.");
  }
  return perform(project, "finish", { text, facts, hasFailed });
}

/** A worker has its seats' mail, so this is never sent home. The user has no turn to end: theirs is read once printed. */
export const inbox = (project: Project) =>
  act(project, (team, by) => {
    const offered = mail.offer(team, by);
    if (by === USER) mail.settleOffers(team, by, "read");
    return {
      mail: offered.map(({ from, text }) => ({ from, text })),
      text: mail.describeMail(offered) || "No new mail.",
    };
  });
