import type { PromptEvent } from "orchestration-kit";
import { Journal, keywordsOf, MAX_PROMPT, STOP_WORDS } from "orchestration-kit/kits";
import { heading, isNews } from "./briefing.ts";
import { FALLBACK } from "./checklists.ts";
import type { Options } from "./options.ts";
import { route } from "./route.ts";
import { presetFor } from "./technology.ts";
import { Texts } from "./texts.ts";

/** With the leads, this is about all that a client takes from one hook. */
const MAX_TEXTS = 9000;

export async function onPrompt(event: PromptEvent, options: Options): Promise<void> {
  const { project } = event;
  const text = event.text.slice(0, MAX_PROMPT);
  const journal = new Journal(event);
  const texts = new Texts(project, options.shared);
  if (isNews(journal, texts.protocol())) event.say(texts.protocol());

  const { workflow } = route(text, texts, options);
  const isTask = workflow !== undefined || keywordsOf(text, STOP_WORDS).length > 0;
  if (!isTask || (event.midTurn && journal.last("workflow"))) return;

  const preset = await presetFor(text, project);
  const [name, technology] = [workflow ?? FALLBACK, preset?.name ?? "general"];
  journal.add({ type: "workflow", name, technology });
  const full = `${heading(name, technology)}\n${texts.checklist(name, preset)}`;
  if (texts.protocol().length + full.length > MAX_TEXTS) {
    project.warn(
      `the protocol and the ${name} workflow come to over ${MAX_TEXTS} characters, and may be cut. Shorten them.`,
    );
  }
  event.say(isNews(journal, full) ? full : `${heading(name, technology)}, as given earlier.`);
}
