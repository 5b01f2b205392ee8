// At each prompt: works out once what the gate will need on every tool call.

import type { PromptEvent } from "orchestration-kit";
import { presetsFor } from "orchestration-kit/kits";
import * as v from "valibot";
import { Journal, type Lead, leadOf, leadsFor, type Prompt, readPrompt, STOP_WORDS } from "../../engine/index.ts";
import { allowsHits, type Options } from "./options.ts";

const HINTS = v.strictObject({ stopWords: v.optional(v.array(v.string())) });
const MAX_LEADS = 4;

/** The prompts that began a task. */
const tasks = new WeakMap<PromptEvent, { prompt: Prompt; keywords: string[]; earlier: Lead[] | undefined }>();

export async function noteTask(event: PromptEvent, options: Options): Promise<void> {
  const { project } = event;
  // Mail between agents is no new task, and must not close the gate on the one in hand.
  const prompt = readPrompt(event.automated ? (event.automated.task ?? "") : event.text, project);
  if (!prompt.text) return;
  const journal = new Journal(event);
  const { paths } = prompt;
  if (paths.length > 0) journal.add({ type: "named", paths });

  // A word that chose the workflow, such as "fix", says what to do and not where.
  const signals = journal.last("prompt")?.signals ?? [];
  const general = [...(options.stopWords ?? STOP_WORDS), ...options.extraStopWords, ...signals];
  if (prompt.keywords(general).length === 0) return;

  const presets = options.stopWords ? [] : await presetsFor(project, "guard", HINTS);
  const ofPresets = presets.flatMap(
    ({ hints }) => (hints?.guard as { stopWords: string[] } | undefined)?.stopWords ?? [],
  );
  const keywords = prompt.keywords([...general, ...ofPresets]);
  if (keywords.length === 0) return;
  if (event.midTurn) return void journal.add({ type: "keywords", keywords });
  tasks.set(event, { prompt, keywords, earlier: journal.all("task", "compacted").at(-1)?.leads });
  journal.add({ type: "task", keywords, leads: [] });
}

export async function giveLeads(event: PromptEvent, options: Options): Promise<void> {
  const task = tasks.get(event);
  if (!task) return;
  const { prompt, keywords, earlier } = task;
  const journal = new Journal(event);
  // The code that this prompt brought says more than leads could, and spares a second search.
  const shown = options.strict ? undefined : journal.all("shown", "prompt").at(-1);
  const leads = shown?.leads.slice(0, MAX_LEADS) ?? (await findLeads(event, prompt));
  journal.add({ type: "task", keywords, leads });
  const isRepeat = journal.all("shown", "prompt").length > 0 || JSON.stringify(leads) === JSON.stringify(earlier);
  if (leads.length === 0 || isRepeat) return;
  const title = allowsHits(options) ? "Likely places, which you may read at once:" : "Leads to search the maps for:";
  event.say([title, ...leads.map(({ line }) => line)].join("\n"));
}

async function findLeads({ project }: PromptEvent, prompt: Prompt): Promise<Lead[]> {
  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  if (!project.written() || !(await project.command("find"))) return [];
  return leadsFor(await project.map(), prompt).map(leadOf);
}
