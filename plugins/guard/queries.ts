import type { Command, Project } from "orchestration-kit";
import type { Access, Search } from "./access.ts";

/** The one query that belongs to the command line itself, and so to no plugin that could mark it. */
const INSPECT: Pick<Command, "name" | "searchesMaps"> = { name: "inspect", searchesMaps: true };

/** A search for each call of a command that is marked as one. Its pattern is the words that the command was given. */
export async function searchesByCommand(project: Project, accesses: readonly Access[]): Promise<Search[]> {
  const searches: Search[] = [];
  for (const access of accesses) {
    if (access.does !== "query") continue;
    const [first = "", second] = access.words;
    const command =
      first === INSPECT.name
        ? INSPECT
        : ((await project.command(`${first} ${second}`)) ?? (await project.command(first)));
    if (!command?.searchesMaps) continue;
    const given = access.words.slice(command.name.split(" ").length).flatMap((word) => word.split(/\s+/));
    searches.push({
      pattern: given.filter(Boolean).join("\n"),
      dialect: "fixed",
      isEnough: command.searchesMaps === "enough",
    });
  }
  return searches;
}
