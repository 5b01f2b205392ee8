// At each prompt: works out once what the gate will need on every tool call.
import type { PromptEvent } from "orchestration-kit";
import { Journal, type Lead } from "../kits/agent/journal.ts";
import { keywordsOf, LEADS, MAX_PROMPT, STOP_WORDS } from "../kits/agent/keywords.ts";
import { clipped, quoted } from "../kits/text/lines.ts";
import { lineRange } from "../kits/text/symbols.ts";
import { bestHits } from "../queries/find/hits.ts";
import { classify } from "../workflows/classify.ts";
import type { Options } from "./options.ts";

const MAX_LEAD_LENGTH = 170;

export async function onPrompt(event: PromptEvent, options: Options): Promise<void> {
  const { project } = event;
  const text = event.text.slice(0, MAX_PROMPT);
  const journal = new Journal(event);
  const paths = namedFiles(text);
  if (paths.length > 0) journal.add({ type: "named", paths });

  const signals = [...classify(text).signals, ...(journal.last("workflow")?.signals ?? [])];
  const general = [...(options.stopWords ?? STOP_WORDS), ...options.extraStopWords, ...signals];
  if (keywordsOf(text, general).length === 0) return;

  const map = project.written() && !event.midTurn ? await project.map() : undefined;
  const presets = options.stopWords ? [] : await project.presets();
  const ofPresets = presets.flatMap(
    ({ hints }) => (hints?.guard as { stopWords: string[] } | undefined)?.stopWords ?? [],
  );
  const keywords = keywordsOf(text, [...general, ...ofPresets]);
  if (keywords.length === 0) return;
  if (event.midTurn) return void journal.add({ type: "keywords", keywords });

  const leads = (map ? bestHits(map, text, LEADS) : []).map(
    (hit): Lead => ({
      path: hit.path,
      line: clipped(`${quoted(hit.path)}:${lineRange(hit)} ${hit.signature}`, MAX_LEAD_LENGTH),
    }),
  );
  const earlier = journal.all("task", "compacted").at(-1)?.leads;
  journal.add({ type: "task", keywords, leads });
  if (leads.length === 0 || JSON.stringify(leads) === JSON.stringify(earlier)) return;
  const title = options.allowHits ? "Likely places, which you may read at once:" : "Leads to search the maps for:";
  event.say([title, ...leads.map(({ line }) => line)].join("\n"));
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
