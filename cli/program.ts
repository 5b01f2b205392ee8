import { CommanderError, Command as Parser } from "commander";
import type { Command } from "../core/api/command.ts";
import { locate } from "../core/location.ts";
import { packageVersion } from "../core/package.ts";
import { withheldNotice } from "../core/pipeline/withheld.ts";
import type { Workspace } from "../core/workspace.ts";
import { callingClients } from "../hooks/read-rules.ts";
import { underRules, withNotice } from "./answer.ts";
import { addCommand } from "./arguments.ts";
import { OWN_COMMANDS } from "./commands/index.ts";
import { arrangeHelp } from "./help.ts";
import { openQuietly, openWorkspace } from "./open.ts";
import type { OwnCommand } from "./own-command.ts";
import { note, print } from "./terminal.ts";

/** Returns the exit code. */
export async function runProgram(words: string[]): Promise<number> {
  let code = 0;
  const program = new Parser("orch")
    .description("Greppable maps of a repo for coding agents, regenerated on every commit.")
    .version(packageVersion(), "-v, --version")
    .enablePositionalOptions()
    .showHelpAfterError("Run `orch --help` to see the commands.")
    .configureOutput({
      writeOut: (text) => print(text.trimEnd()),
      writeErr: (text) => note(text.trimEnd()),
      outputError: (text, write) => write(text.replace(/^error:/, "orch:")),
    })
    .exitOverride();

  const commands = await commandsFor(words);
  for (const command of commands) {
    addCommand(program, command, async (args, asJson) => {
      const data = await command.run(args, asJson);
      const text = asJson ? JSON.stringify(data ?? null) : command.format(data, args);
      if (text) print(text);
      code = command.failed?.(data) ? 1 : 0;
    });
  }
  arrangeHelp(program, commands);
  try {
    await program.parseAsync(words.length > 0 ? words : ["--help"], { from: "user" });
    return code;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    throw error;
  }
}

/** Loads no more than the words ask for. */
async function commandsFor([first = "help"]: string[]): Promise<OwnCommand[]> {
  if (first === "-v" || first === "--version") return [];
  const own = Object.hasOwn(OWN_COMMANDS, first) ? await OWN_COMMANDS[first]?.() : undefined;
  if (own) return own;

  const location = locate(process.cwd());
  const isHelp = first === "help" || first.startsWith("-");
  // Asking for help is no reason to run a stranger's config, or to fail on a broken one.
  const project = await (isHelp
    ? openQuietly(location, "trusted").catch(() => openWorkspace(location, "none"))
    : openWorkspace(location));
  const provided = (await project.commands(first)).filter(
    ({ name }) => !Object.hasOwn(OWN_COMMANDS, name.split(" ")[0] ?? ""),
  );
  const asked = provided.filter(({ name }) => name.split(" ")[0] === first);
  if (asked.length > 0) return asked.map((command) => bind(command, project));
  const allOwn = await Promise.all(Object.values(OWN_COMMANDS).map((load) => load()));
  return [...allOwn.flat(), ...provided.map((command) => bind(command, project))];
}

function bind(command: Command, project: Workspace): OwnCommand {
  const terminal = (wantsJson: boolean) => ({
    wantsJson,
    get input() {
      return process.stdin;
    },
    get output() {
      return process.stdout;
    },
  });
  const cwd = process.cwd();
  return {
    ...command,
    run(args, asJson) {
      const asker = { clients: command.seesAll ? [] : callingClients(), cwd };
      return underRules(project, asker, () => command.run(args, { project, cwd, terminal: terminal(asJson) }));
    },
    format(data, args) {
      const text = command.format(data, args);
      if (!command.isPiped?.(args)) return withNotice(text, project);
      for (const notice of command.notices?.(data, args) ?? []) note(notice);
      if (project.withheld > 0) note(withheldNotice(project.withheld));
      return text;
    },
  };
}
