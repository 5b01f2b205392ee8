// At each prompt: works out once what the gate will need on every tool call.
import type { PromptEvent } from "orchestration-kit";
import {
  Journal,
  keywordsOf,
  type Lead,
  leadOf,
  leadsFor,
  MAX_PROMPT,
  presetsFor,
  STOP_WORDS,
} from "orchestration-kit/kits";
import * as v from "valibot";
import { allowsHits, type Options } from "./options.ts";

const HINTS = v.strictObject({ stopWords: v.optional(v.array(v.string())) });
const MAX_LEADS = 4;

export async function onPrompt(event: PromptEvent, options: Options): Promise<void> {
  const { project } = event;
  // Mail between agents is no new task, and must not close the gate on the one in hand.
  const text = (event.automated ? (event.automated.task ?? "") : event.text).slice(0, MAX_PROMPT);
  if (!text) return;
  const journal = new Journal(event);
  const paths = namedFiles(text);
  if (paths.length > 0) journal.add({ type: "named", paths });

  // A word that chose the workflow, such as "fix", says what to do and not where.
  const routed = await project.run<{ signals: string[] }>("workflow", { words: [text] });
  const signals = routed?.data.signals ?? [];
  const general = [...(options.stopWords ?? STOP_WORDS), ...options.extraStopWords, ...signals];
  if (keywordsOf(text, general).length === 0) return;

  const presets = options.stopWords ? [] : await presetsFor(project, "guard", HINTS);
  const ofPresets = presets.flatMap(
    ({ hints }) => (hints?.guard as { stopWords: string[] } | undefined)?.stopWords ?? [],
  );
  const keywords = keywordsOf(text, [...general, ...ofPresets]);
  if (keywords.length === 0) return;
  if (event.midTurn) return void journal.add({ type: "keywords", keywords });

  // The code that this prompt brought says more than leads could, and spares a second search.
  const shown = options.strict ? undefined : journal.all("shown", "prompt").at(-1);
  const leads = shown?.leads.slice(0, MAX_LEADS) ?? (await findLeads(event, text));
  const earlier = journal.all("task", "compacted").at(-1)?.leads;
  journal.add({ type: "task", keywords, leads });
  const isRepeat = journal.all("shown", "prompt").length > 0 || JSON.stringify(leads) === JSON.stringify(earlier);
  if (leads.length === 0 || isRepeat) return;
  const title = allowsHits(options) ? "Likely places, which you may read at once:" : "Leads to search the maps for:";
  event.say([title, ...leads.map(({ line }) => line)].join("\n"));
}

async function findLeads(event: PromptEvent, text: string): Promise<Lead[]> {
  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  const hits = event.project.written() ? await leadsFor(event.project, text) : [];
  return hits.map(leadOf);
}

/** Anything that looks like a file's name or path. Most are not, and then match no mapped file. */
function namedFiles(prompt: string): string[] {
  const enclosed = prompt.match(/(?<=["`])[^"`\n]{1,300}(?=["`])/g) ?? [];
  const words = prompt.split(/[\s"'`<>,;:#]+/).filter((word) => word.length <= 300);
  // Out of markdown, a compiler's `a.ts(12,3)`, or a script that puts no spaces between words.
  const bare = words.flatMap((word) => word.match(/[\w./\\@-]+/g) ?? []);
  const names = [...enclosed, ...words, ...bare].map((word) =>
    word
      .replace(/^[@([]|[.)\]!?]{1,3}$/g, "")
      .replaceAll("\\", "/")
      .replace(/^\.\//, ""),
  );
  return [...new Set(names.filter((name) => /[^.]\.\w{1,8}$/.test(name)))].slice(0, 100);
}
