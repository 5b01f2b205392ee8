import type { Argument, Arguments, Command, Values } from "../core/api/command.ts";

/** A command of the command line itself. It opens a project only if it needs one, so a bad config cannot stop it. */
export interface OwnCommand<Spec extends Arguments = Arguments, Data = unknown>
  extends Omit<Command<Spec, Data>, "run"> {
  run(args: Values<Spec>, wantsJson: boolean): Data | Promise<Data>;
}

export function ownCommand<const Spec extends Arguments = Record<never, Argument>, Data = unknown>(
  command: OwnCommand<Spec, Data>,
): OwnCommand {
  return command as unknown as OwnCommand;
}
