import type { Plugin } from "./plugin.ts";
import type { Project } from "./project.ts";

interface ValueTypes {
  string: string;
  number: number;
  boolean: boolean;
  list: string[];
}

export interface Argument {
  type: keyof ValueTypes;
  description: string;
  /** Given by position, in the order of the keys, and not as `--name`. A list takes all the words that remain. */
  positional?: boolean;
  required?: boolean;
  default?: string | number;
  choices?: readonly string[];
  /** `false` keeps it out of the MCP tool, whose every word goes into every session. */
  mcp?: boolean;
  /** What the help calls the value: `--since REV`. */
  label?: string;
}

export type Arguments = Record<string, Argument>;

/** An absent list is empty and an absent boolean is false. */
export type Values<Spec extends Arguments> = {
  [Name in keyof Spec]:
    | (Spec[Name] extends { choices: readonly (infer Choice)[] } ? Choice : ValueTypes[Spec[Name]["type"]])
    | (Spec[Name] extends { required: true } | { default: unknown } | { type: "boolean" | "list" } ? never : undefined);
};

/** What a command gets for an argument that was left out. */
export const absentValue = ({ type, default: fallback }: Argument) =>
  fallback ?? (type === "list" ? [] : type === "boolean" ? false : undefined);

export interface CommandContext {
  project: Project;
  /** Where the caller stands. Paths in arguments are relative to it. */
  cwd: string;
  /** The command line's streams. Absent over MCP, where they carry the protocol. */
  terminal?: { input: NodeJS.ReadStream; output: NodeJS.WriteStream; wantsJson: boolean };
}

export type Topic = "questions" | "setup" | "maps" | "sessions";

export interface Command<Spec extends Arguments = Arguments, Data = unknown> {
  /** One word, or two for a subcommand: `step show`. */
  name: string;
  description: string;
  /** Where `orch --help` lists it. By default that is under a heading of its own. For subcommands, one of them says. */
  topic?: Topic;
  /** A sentence for `orch --help` on all the subcommands of its first word. Without any, their names are listed. */
  summary?: string;
  args?: Spec;
  /** Whole command lines, for `--help`. */
  examples?: string[];
  /** `false` keeps the command out of `orch mcp`. */
  mcp?: boolean;
  /** It changes nothing but the maps, so a client need not ask before running it. */
  readOnly?: boolean;
  /**
   * It is a query. An agent that runs it has searched the maps, so its words count towards opening the gate. With
   * `enough`, it opens the gate whatever its words, since its answer names the very files to read.
   */
  searchesMaps?: boolean | "enough";
  /**
   * Its maps include the files that the calling agent may not read. For a command that checks or writes for the whole
   * repo, and prints no source.
   */
  seesAll?: boolean;
  /** Returns JSON, which `--json` prints as it is. The process ends soon after. Throw a `UserError` for bad input. */
  run(args: Values<Spec>, context: CommandContext): Data | Promise<Data>;
  /** The text for people and agents. */
  format(data: Data, args: Values<Spec>): string;
  /** Whether that text is for another program, as a diagram is. Notices then go to standard error, and not after it. */
  isPiped?(args: Values<Spec>): boolean;
  /** What the reader of such piped text must know besides, such as that a list may not be whole. */
  notices?(data: Data, args: Values<Spec>): string[];
  /** Whether the command line exits with 1, after printing. */
  failed?(data: Data): boolean;
}

export function defineCommand<const Spec extends Arguments = Record<never, Argument>, Data = unknown>(
  command: Command<Spec, Data>,
): Plugin & { command: Command } {
  const general = command as unknown as Command;
  return {
    name: command.name,
    command: general,
    apply: (hooks) => hooks.commands.tap(command.name, (add) => add(general)),
  };
}
