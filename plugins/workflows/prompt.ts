import type { AgentEvent, PromptEvent, ToolCallEvent } from "orchestration-kit";
import { quoted } from "orchestration-kit/kits";
import { documentFor, howToCheck, Journal, markSent, type Prompt, readPrompt } from "../../engine/index.ts";
import { FALLBACK } from "./checklists.ts";
import { bringChanges, bringCode } from "./code.ts";
import { budgetOf, type Options } from "./options.ts";
import { route } from "./route.ts";
import { presetFor } from "./technology.ts";
import { heading, Texts } from "./texts.ts";

/** This is about all that a client takes from one hook. */
const MAX_TEXTS = 9000;
/** They are about a diff, which no words of the prompt lead to. */
const PULL_REQUEST = "pr";
const REVIEW = "review";
/** The workflows that change nothing. */
const ONLY_READ = ["explain", "plan", "docs", REVIEW];

const promptOf = ({ automated, text, project }: PromptEvent): Prompt =>
  readPrompt(automated ? (automated.task ?? "") : text, project);

export function noteSignals(event: PromptEvent, options: Options): void {
  const { signals } = route(promptOf(event), new Texts(event.project, options.shared), options);
  new Journal(event).add({ type: "prompt", signals });
}

export async function onPrompt(event: PromptEvent, options: Options): Promise<void> {
  const { project, automated } = event;
  const prompt = promptOf(event);
  const journal = new Journal(event);
  const texts = new Texts(project, options.shared);
  const { workflow } = route(prompt, texts, options);
  if (markSent(journal, texts.protocol())) event.say(texts.protocol());
  if (workflow === undefined && prompt.keywords().length === 0) return;

  const name = workflow ?? FALLBACK;
  // Whoever wrote an automated prompt has given the agent its own steps, which a workflow would contradict.
  if (!automated && !(event.midTurn && journal.last("workflow")))
    await sayWorkflow(event, prompt, name, texts, journal);
  const isFirstChange = !ONLY_READ.includes(name) && markSent(journal, "how to check");
  const commands = isFirstChange ? howToCheck(project.root, project.written()?.tests ?? []) : undefined;
  if (commands) event.say(commands);
  const code = await codeFor(event, journal, { prompt, name, options });
  event.sayIfLate("");
  if (code) event.say(code);
  if (!ONLY_READ.includes(name) && name !== PULL_REQUEST) await sayDocument(event, prompt, journal);
}

async function sayDocument({ project, say }: PromptEvent, prompt: Prompt, journal: Journal): Promise<void> {
  const path = project.written() && documentFor(await project.map(), prompt);
  if (path && markSent(journal, path)) say(`An issue or doc with this request's words in its title: ${quoted(path)}`);
}

async function sayWorkflow(
  event: PromptEvent,
  prompt: Prompt,
  name: string,
  texts: Texts,
  journal: Journal,
): Promise<void> {
  event.sayIfLate(`${heading(name, "general")}\n${texts.checklist(name, undefined)}`);
  const preset = await presetFor(prompt, event.project);
  event.sayIfLate("");
  const technology = preset?.name ?? "general";
  journal.add({ type: "workflow", name, technology });
  const full = `${heading(name, technology)}\n${texts.checklist(name, preset)}`;
  if (texts.protocol().length + full.length > MAX_TEXTS) {
    event.project.warn(
      `the protocol and the ${name} workflow come to over ${MAX_TEXTS} characters, and may be cut. Shorten them.`,
    );
  }
  event.say(markSent(journal, full) ? full : `${heading(name, technology)}, as given earlier.`);
}

interface Task {
  prompt: Prompt;
  /** Its workflow's. */
  name: string;
  options: Options;
  isForSubagent?: boolean;
}

async function codeFor(event: AgentEvent, journal: Journal, { prompt, name, options, isForSubagent }: Task) {
  const budget = budgetOf(options);
  if (name === PULL_REQUEST || budget === 0) return undefined;
  const changes = name === REVIEW ? await bringChanges(event, event.room()) : undefined;
  if (changes) return changes;
  const isQuestion = ONLY_READ.includes(name);
  return bringCode(event, journal, { prompt, isQuestion, budget, room: event.room(), isForSubagent });
}

/** A subagent gets the code for its own task. */
export async function onDelegation(event: ToolCallEvent, options: Options): Promise<void> {
  const { project, delegation } = event;
  const prompt = readPrompt(delegation?.task ?? "", project);
  const name = route(prompt, new Texts(project, options.shared), options).workflow ?? FALLBACK;
  const code = await codeFor(event, new Journal(event), { prompt, name, options, isForSubagent: true });
  if (code) delegation?.add(code);
}
