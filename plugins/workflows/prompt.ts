import type { PromptEvent, ToolCallEvent } from "orchestration-kit";
import { Journal, type Prompt, readPrompt } from "../../engine/index.ts";
import { heading, markSent } from "./briefing.ts";
import { FALLBACK } from "./checklists.ts";
import { bringCode } from "./code.ts";
import { budgetOf, type Options } from "./options.ts";
import { route } from "./route.ts";
import { presetFor } from "./technology.ts";
import { Texts } from "./texts.ts";

/** This is about all that a client takes from one hook. */
const MAX_TEXTS = 9000;
/** Kept for the workflow, whose technology is known only once the code is. */
const FOR_STEPS = 250;
/** It is about a diff, which no words of the prompt lead to. */
const PULL_REQUEST = "pr";
const NO_TIME = "There was no time to fetch the code for this task. Search for it yourself.";

export async function onPrompt(event: PromptEvent, options: Options): Promise<void> {
  const { project } = event;
  const prompt = readPrompt(event.automated ? (event.automated.task ?? "") : event.text);
  const journal = new Journal(event);
  const texts = new Texts(project, options.shared);
  const { workflow, signals } = route(prompt, texts, options);
  journal.add({ type: "prompt", signals });
  if (markSent(journal, texts.protocol())) event.say(texts.protocol());
  if (event.automated) return bringCodeOnly(event, prompt, journal, options);

  if (workflow === undefined && prompt.keywords().length === 0) return;
  const name = workflow ?? FALLBACK;
  const room = event.room() - texts.checklist(name, undefined).length - FOR_STEPS;
  event.sayIfLate(`${heading(name, "general")}\n${texts.checklist(name, undefined)}\n\n${NO_TIME}`);
  const code =
    name === PULL_REQUEST ? undefined : await bringCode(event, journal, { prompt, budget: budgetOf(options), room });

  if (!(event.midTurn && journal.last("workflow"))) {
    const preset = await presetFor(prompt, project, code?.paths);
    const technology = preset?.name ?? "general";
    journal.add({ type: "workflow", name, technology });
    const full = `${heading(name, technology)}\n${texts.checklist(name, preset)}`;
    if (texts.protocol().length + full.length > MAX_TEXTS) {
      project.warn(
        `the protocol and the ${name} workflow come to over ${MAX_TEXTS} characters, and may be cut. Shorten them.`,
      );
    }
    event.say(markSent(journal, full) ? full : `${heading(name, technology)}, as given earlier.`);
  }
  event.sayIfLate("");
  if (code?.text) event.say(code.text);
}

/** Whoever wrote this prompt has given the agent its own steps, which a workflow would contradict. */
async function bringCodeOnly(event: PromptEvent, prompt: Prompt, journal: Journal, options: Options): Promise<void> {
  if (!prompt.text) return;
  const code = await bringCode(event, journal, { prompt, budget: budgetOf(options), room: event.room() });
  if (code?.text) event.say(code.text);
}

/** A subagent gets the code for its own task. */
export async function onDelegation(event: ToolCallEvent, options: Options): Promise<void> {
  const code = await bringCode(event, new Journal(event), {
    prompt: readPrompt(event.delegation?.task ?? ""),
    budget: budgetOf(options),
    room: event.room(),
    isForSubagent: true,
  });
  if (code?.text) event.delegation?.add(code.text);
}
