// Turns the config and the user's files into the settings that a run keeps.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { decodeText, type Project, UserError } from "orchestration-kit";
import { allowedIn, commandFor } from "../../../../engine/ecosystems/index.ts";
import type { Role, Settings } from "../../store/team-records.ts";
import { findWalk } from "../../walks/define.ts";
import { OWN_COMMANDS } from "../allowed.ts";
import type { Options } from "../options.ts";

export async function settingsOf(project: Project, options: Options, usualCommand: string): Promise<Settings> {
  const { maxBudgetUsd: _, command = usualCommand, decisionNotes, ...plain } = options;
  const walk = await findWalk(project, "deliver");
  const roles = Object.keys(options.thresholds) as Role[];
  const briefs = roles.map((role) => [role, readOwnText(path.join(project.folder, "briefs", `${role}.md`))?.trim()]);
  const commands = await project.commands();
  const isOwn = (name: string) => OWN_COMMANDS.includes(`orch ${name.split(" ")[0]}`);
  const served = commands.filter(({ mcp }) => mcp !== false);
  const tools = served.filter(({ name, readOnly }) => readOnly || isOwn(name)).map(({ name }) => name);
  return {
    ...plain,
    command: command.includes("/") ? resolvePath(project.root, command) : command,
    queries: commands.filter(({ readOnly }) => readOnly).map(({ name }) => `orch ${name}`),
    tools,
    otherTools: served.map(({ name }) => name).filter((name) => !tools.includes(name)),
    projectCommands: allowedIn(project.root),
    decisionNotes: notesOf(project, decisionNotes),
    briefs: Object.fromEntries(briefs),
    walk: { ...walk, testCommand: walk.testCommand ?? commandFor("test", project.root) },
    detectsTests: walk.testCommand === undefined,
  };
}

function notesOf({ root, folder }: Project, given: string | undefined): string | undefined {
  if (given === undefined) return readOwnText(path.join(folder, "decisions.md"));
  const file = resolvePath(root, given);
  if (fs.existsSync(file) && fs.statSync(file).isFile()) return decodeText(fs.readFileSync(file), file);
  const isPath = /^(?:\S+\.(?:md|txt)|\S*\/\S*)$/.test(given);
  if (!isPath) return given;
  throw new UserError(`team.decisionNotes: ${file} is not a file.`, "Write it, or correct the path.");
}

const resolvePath = (root: string, given: string) =>
  given.startsWith("~/") ? path.join(os.homedir(), given.slice(2)) : path.resolve(root, given);

export function expectRunnable({ command }: Settings): void {
  const folders = command.includes("/") ? [""] : (process.env.PATH ?? "").split(path.delimiter);
  const isProgram = (file: string) => {
    const stats = fs.existsSync(file) ? fs.statSync(file) : undefined;
    return stats?.isFile() && (stats.mode & 0o111) !== 0;
  };
  if (folders.some((folder) => isProgram(path.resolve(folder, command)))) return;
  throw new UserError(
    `the client \`${command}\` was not found.`,
    "Install it, or set options.team.command to its path.",
  );
}

/** A symlink counts as missing, since it may lead out of the repo. */
function readOwnText(file: string): string | undefined {
  return fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() ? decodeText(fs.readFileSync(file), file) : undefined;
}
