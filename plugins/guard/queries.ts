import type { Command, Project } from "orchestration-kit";
import type { Access, Search } from "../../engine/index.ts";

/** The one query that belongs to the command line itself, and so to no plugin that could mark it. */
const INSPECT: Pick<Command, "name" | "searchesMaps"> = { name: "inspect", searchesMaps: true };

/** A search for each call of a command that is marked as one. Its pattern is the words that the command was given. */
export async function searchesByCommand(project: Project, accesses: readonly Access[]): Promise<Search[]> {
  const searches: Search[] = [];
  for (const access of accesses) {
    if (access.does !== "query") continue;
    const command = access.tool ? await commandOfTool(project, access.tool) : await commandIn(project, access.words);
    if (!command?.searchesMaps) continue;
    const nameLength = (access.tool ?? command.name).split(" ").length;
    const given = access.words.slice(nameLength).flatMap((word) => word.split(/\s+/));
    searches.push({
      pattern: given.filter(Boolean).join("\n"),
      dialect: "fixed",
      isEnough: command.searchesMaps === "enough",
    });
  }
  return searches;
}

async function commandIn(project: Project, [first = "", second]: readonly string[]) {
  if (first === INSPECT.name) return INSPECT;
  return (await project.command(`${first} ${second}`)) ?? (await project.command(first));
}

/** In an MCP tool's name, an underscore may be the command's own, or stand for the space before a subcommand. */
async function commandOfTool(project: Project, tool: string) {
  const spelled = (name: string) => name.replace(" ", "_");
  const command = await commandIn(project, tool.split(" "));
  if (command?.name === tool) return command;
  return (await project.commands()).find(({ name }) => spelled(name) === spelled(tool));
}
