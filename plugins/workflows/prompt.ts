import type { PromptEvent } from "orchestration-kit";
import { Journal } from "../kits/agent/journal.ts";
import { keywordsOf, MAX_PROMPT, STOP_WORDS } from "../kits/agent/keywords.ts";
import { heading, isNews } from "./briefing.ts";
import { CHECKLISTS, FALLBACK } from "./checklists.ts";
import { classify } from "./classify.ts";
import type { Options } from "./options.ts";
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

  const extra = texts.signals();
  for (const [name, words] of Object.entries(options.signals)) extra[name] = [...words, ...(extra[name] ?? [])];
  const { workflow, signals } = classify(
    text,
    extra,
    Object.keys(extra).filter((name) => !Object.hasOwn(CHECKLISTS, name)),
  );
  const isTask = workflow !== undefined || keywordsOf(text, STOP_WORDS).length > 0;
  if (!isTask || (event.midTurn && journal.last("workflow"))) return;

  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  const map = project.written() ? await project.map() : undefined;
  const preset = await presetFor(text, await project.presets(), map);
  const [name, technology] = [workflow ?? FALLBACK, preset?.name ?? "general"];
  journal.add({ type: "workflow", name, technology, signals });
  const full = `${heading(name, technology)}\n${texts.checklist(name, preset)}`;
  if (texts.protocol().length + full.length > MAX_TEXTS) {
    project.warn(
      `the protocol and the ${name} workflow come to over ${MAX_TEXTS} characters, and may be cut. Shorten them.`,
    );
  }
  event.say(isNews(journal, full) ? full : `${heading(name, technology)}, as given earlier.`);
}
