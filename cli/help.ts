// The top of `orch --help`: commands by topic, with one sentence for each first word.
import type { Command as Parser } from "commander";
import type { Topic } from "../core/api/command.ts";
import type { OwnCommand } from "./own-command.ts";

const HEADINGS: Record<Topic, string> = {
  questions: "Ask about the code:",
  setup: "Set up:",
  maps: "Make and check the maps:",
  sessions: "Guide an agent's work:",
};
const OTHERS = "More:";
const ORDER = [...Object.values(HEADINGS), OTHERS];

const EXAMPLES = `
Examples:
  orch init                                 map this repo, now and on every commit
  orch context why does a login time out    the code that a question is about
  orch refs Session.refresh                 every use of a symbol
  grep -i token .orchestration/symbols.md   the maps are plain text`;

const firstWord = ({ name }: OwnCommand) => name.split(" ")[0];

/** Call it once the commands are added. */
export function arrangeHelp(program: Parser, commands: readonly OwnCommand[]): void {
  for (const parser of program.commands) {
    const members = commands.filter((command) => firstWord(command) === parser.name());
    const topic = members.find((member) => member.topic)?.topic;
    parser.helpGroup((topic && HEADINGS[topic]) ?? OTHERS);
    if (parser.commands.length === 0) continue;
    const names = parser.commands.map((member) => member.name());
    parser.showHelpAfterError(`Follow \`orch ${parser.name()}\` with one of: ${names.join(", ")}.`);
    const summary = members.find((member) => member.summary)?.summary;
    if (summary) parser.description(summary);
    else parser.summary(names.join(" | "));
  }
  // Headings come in the order of their first commands.
  const rank = (parser: Parser) => ORDER.indexOf(parser.helpGroup());
  (program.commands as Parser[]).sort((a, b) => rank(a) - rank(b));
  program
    .commandsGroup(OTHERS)
    .helpCommand("help [COMMAND]", "Show how a command is used")
    .configureHelp({ subcommandTerm: (parser) => parser.name() })
    .addHelpText("after", EXAMPLES);
}
