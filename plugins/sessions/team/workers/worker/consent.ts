// What a worker takes from home's settings. Whatever a config can make it run comes from its own, which its user
// approved by starting it.
import { packageVersion } from "orchestration-kit";
import type { Walk, WalkRecord } from "../../../store/records.ts";
import type { Settings } from "../../../store/team-records.ts";

/** Its message ends in what to do. */
export class Refusal extends Error {}

export function expectSameVersion(name: string, homeVersion: string): void {
  if (homeVersion === packageVersion()) return;
  throw new Refusal(
    `${name} has orchestration-kit ${packageVersion()}, and home has ${homeVersion}. Install the same version on both.`,
  );
}

export function settingsHere(name: string, home: Settings, own: Settings): Settings {
  // A detected test command is the code's, and follows the run's branch.
  expectApproved(name, home.detectsTests ? { ...home.walk, testCommand: undefined } : home.walk, own);
  const { command, setup, permissionMode, allowedTools, projectCommands, queries, tools, otherTools } = own;
  return { ...home, command, setup, permissionMode, allowedTools, projectCommands, queries, tools, otherTools };
}

/** A task's walk is a copy of home's config as it was when the task was first queued, which no worker has compared. */
export function walkHere(record: WalkRecord, { walk: approved }: Settings): WalkRecord {
  const { walk } = record;
  // Any other was begun by the seat itself.
  if (walk.name !== approved.name) return record;
  const steps = Object.entries(walk.steps).map(
    ([name, step]) => [name, { ...step, command: approved.steps[name]?.command }] as const,
  );
  return { ...record, walk: { ...walk, testCommand: approved.testCommand, steps: Object.fromEntries(steps) } };
}

/** A task must be judged alike everywhere, so a walk's commands are not replaced by the worker's, but compared. */
function expectApproved(name: string, walk: Walk, own: Settings): void {
  const approved = commandsOf(own.walk);
  const foreign = commandsOf(walk).find((command) => !approved.includes(command));
  if (!foreign) return;
  throw new Refusal(
    `home's config runs \`${foreign}\`, and that of ${name} does not. Give both the same options.walker, as by a pull.`,
  );
}

const commandsOf = ({ steps, testCommand }: Walk): string[] =>
  [testCommand, ...Object.values(steps).map(({ command }) => command)].flatMap((command) => command ?? []);
