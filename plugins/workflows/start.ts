import type { Project, StartEvent } from "orchestration-kit";
import { Journal, markSent } from "../../engine/index.ts";
import type { Options } from "./options.ts";
import { checkedPresets, heading, Texts } from "./texts.ts";
import { maintain } from "./upkeep.ts";

export async function onStart(event: StartEvent, options: Options): Promise<void> {
  const { project, reason } = event;
  if (reason === "subagent") {
    new Journal(event).add({ type: "subagent" });
    event.say(new Texts(project, options.shared).protocol());
  } else if (reason === "compact") {
    const journal = new Journal(event);
    const parts = await restore(project, journal, options);
    journal.add({ type: "compacted" });
    event.say(parts.filter((part) => markSent(journal, part)).join("\n\n"));
  } else await maintain(project, options);
}

export async function restoredText(project: Project, session: string, options: Options): Promise<string> {
  return (await restore(project, new Journal({ project, session }), options)).join("\n\n");
}

/** What a session needs again once it has lost what it was told. */
async function restore(project: Project, journal: Journal, options: Options): Promise<string[]> {
  const texts = new Texts(project, options.shared);
  const parts = [texts.protocol()];
  const active = journal.last("workflow");
  if (active) {
    const preset = (await checkedPresets(project)).find(({ name }) => name === active.technology);
    parts.push(`${heading(active.name, active.technology)}\n${texts.checklist(active.name, preset)}`);
  }
  const keywords = journal.keywords().slice(0, 20);
  return keywords.length > 0 ? [...parts, `Keywords of the task: ${keywords.join(", ")}`] : parts;
}
