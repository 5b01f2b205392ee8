// Derives the command line from a command's argument schema.
import { InvalidArgumentError, Option, type Command as Parser, Argument as Positional } from "commander";
import { type Argument, type Arguments, absentValue, type Values } from "../core/api/command.ts";
import type { OwnCommand } from "./own-command.ts";

type Action = (args: Values<Arguments>, asJson: boolean) => Promise<void>;

export function addCommand(program: Parser, command: OwnCommand, action: Action): void {
  const [first = "", second] = command.name.split(" ");
  const parser = (second ? groupOf(program, first) : program).command(second ?? first);
  parser
    .description(command.description)
    .showHelpAfterError(`Run \`orch ${command.name} --help\` to see how it is used.`);
  if (command.examples)
    parser.addHelpText("after", ["", "Examples:", ...command.examples.map((line) => `  ${line}`)].join("\n"));

  const specs = Object.entries(command.args ?? {});
  const positional = specs.filter(([, spec]) => spec.positional).map(([name]) => name);
  for (const [name, spec] of specs) {
    if (spec.positional) parser.addArgument(toPositional(name, spec));
    else parser.addOption(toOption(name, spec));
  }
  parser.option("--json", "print the result as JSON");
  takeDashedText(parser);

  parser.action(() => {
    const options = parser.opts();
    const values = specs.map(([name, spec]) => {
      const given = spec.positional ? parser.processedArgs[positional.indexOf(name)] : options[name];
      return [name, given ?? absentValue(spec)];
    });
    return action(Object.fromEntries(values), options.json === true);
  });
}

/** A sentence that starts with a dash, as a list does, is text and not an unknown option. */
function takeDashedText(parser: Parser): void {
  const parseOptions = parser.parseOptions.bind(parser);
  parser.parseOptions = (words) => {
    const { operands, unknown } = parseOptions(words);
    const hasFlag = unknown.some((word) => /^-[^\s=]*(?:=|$)/.test(word));
    return hasFlag ? { operands, unknown } : { operands: [...operands, ...unknown], unknown: [] };
  };
}

const groupOf = (program: Parser, name: string): Parser =>
  program.commands.find((command) => command.name() === name) ?? program.command(name);

function toPositional(name: string, spec: Argument): Positional {
  const label = (spec.label ?? name.toUpperCase()) + (spec.type === "list" ? "..." : "");
  return refined(new Positional(spec.required ? `<${label}>` : `[${label}]`, spec.description), spec);
}

function toOption(name: string, spec: Argument): Option {
  const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
  const label = spec.label ?? (spec.type === "number" ? "N" : name.toUpperCase());
  const option = new Option(spec.type === "boolean" ? flag : `${flag} <${label}>`, spec.description);
  // Commander would take `--no-open` for the denial of an `--open`, and leave `noOpen` unset.
  option.negate = false;
  if (spec.type === "list") option.argParser((value, earlier: string[] = []) => [...earlier, value]);
  return refined(option.makeOptionMandatory(spec.required === true), spec);
}

function refined<Target extends Option | Positional>(target: Target, spec: Argument): Target {
  if (spec.default !== undefined) target.default(spec.default);
  if (spec.choices) target.choices(spec.choices);
  if (spec.type === "number") target.argParser(toNumber);
  return target;
}

function toNumber(text: string): number {
  const number = text.trim() === "" ? Number.NaN : Number(text);
  if (!Number.isFinite(number)) throw new InvalidArgumentError("It must be a number.");
  return number;
}
