import type { CodeMap, Preset, PromptEvent } from "orchestration-kit";
import { heading, isNews } from "./briefing.ts";
import { FALLBACK } from "./checklists.ts";
import { classify } from "./classify.ts";
import { Journal } from "./journal.ts";
import type { Options } from "./options.ts";
import { hintsOf, Texts } from "./texts.ts";
import { keywordsOf, MAX_PROMPT, STOP_WORDS, wordsOf } from "./words.ts";

export async function onPrompt(event: PromptEvent, options: Options): Promise<void> {
  const { project, text } = event;
  const journal = new Journal(event);
  const texts = new Texts(project, options.shared);
  if (isNews(journal, texts.protocol())) event.say(texts.protocol());

  const extra = texts.signals();
  for (const [name, words] of Object.entries(options.signals)) extra[name] = [...words, ...(extra[name] ?? [])];
  const { workflow, signals } = classify(text, extra);
  const isTask = workflow !== undefined || keywordsOf(text, STOP_WORDS).length > 0;
  if (!isTask || (event.midTurn && journal.last("workflow"))) return;

  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  const map = project.written() ? await project.map() : undefined;
  const preset = await presetFor(text, await project.presets(), map);
  const [name, technology] = [workflow ?? FALLBACK, preset?.name ?? "general"];
  journal.add({ type: "workflow", name, technology, signals });
  const full = `${heading(name, technology)}\n${texts.checklist(name, preset)}`;
  event.say(isNews(journal, full) ? full : `${heading(name, technology)}, as given earlier.`);
}

/** In a mixed repo: the technology that the prompt names, else that of the files it leads to, else the largest. */
async function presetFor(
  prompt: string,
  presets: readonly Preset[],
  map: CodeMap | undefined,
): Promise<Preset | undefined> {
  if (presets.length < 2) return presets[0];
  const words = new Set(
    wordsOf(
      prompt
        .slice(0, MAX_PROMPT)
        .replace(/\bc#/gi, "csharp")
        .replace(/\.net\b/gi, " dotnet"),
    ),
  );
  const hits = map ? (await import("../search/hits.ts")).bestHits(map, prompt, 3) : [];

  const scored = presets.map((preset) => {
    const { languages = [], words: telling = [] } = hintsOf(preset) ?? {};
    const owns = (path: string) => languages.includes(map?.file(path)?.plugin ?? "");
    return {
      preset,
      named: telling.filter((word) => words.has(word) || words.has(`${word}s`)).length,
      found: hits.reduce((sum, { path }, rank) => sum + (owns(path) ? 2 ** -rank : 0), 0),
      size: map?.files.filter(({ path }) => owns(path)).length ?? 0,
    };
  });
  return scored.sort((a, b) => b.named - a.named || b.found - a.found || b.size - a.size)[0]?.preset;
}
