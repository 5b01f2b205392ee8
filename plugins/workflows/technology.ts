import type { Preset, Project } from "orchestration-kit";
import { leadsFor, type Prompt, readPrompt } from "../../engine/index.ts";
import { checkedPresets, hintsOf } from "./texts.ts";

/** A prompt that leads to no file is not taken to be about a technology with a smaller share of the files. */
const LEAST_SHARE = 0.1;

/**
 * The preset that a prompt is about: the one that it names, else that of the files it leads to, else the one that its
 * words suggest, else the largest. `undefined` stands for the files that no preset owns.
 */
export async function presetFor(prompt: Prompt, project: Project): Promise<Preset | undefined> {
  // Without maps on disk, a first run may be under way, and a prompt should not wait for it.
  const map = project.written() ? await project.map() : undefined;
  const presets = await checkedPresets(project);
  // Reversed, so that where two presets claim a language, the first one has it. That is the user's.
  const owners = new Map(
    presets.toReversed().flatMap((preset) => hintsOf(preset)?.languages?.map((name) => [name, preset] as const) ?? []),
  );
  const sizes = new Map<Preset | undefined, number>();
  for (const { plugin } of map?.files ?? []) sizes.set(owners.get(plugin), (sizes.get(owners.get(plugin)) ?? 0) + 1);
  const heirOf = (preset: Preset) => {
    const { givesWay, languages = [] } = hintsOf(preset) ?? {};
    return (givesWay && owners.get(languages[0] ?? "")) || preset;
  };
  const standing = presets.filter((preset) => hintsOf(preset) && heirOf(preset) === preset);
  const candidates = [...standing, ...(sizes.has(undefined) ? [undefined] : [])];
  const paths = (map ? leadsFor(map, prompt) : []).map(({ path }) => path);
  // A React repo also has its server and its command line, and many another has one demo page or one script.
  const ifTypical = (preset: Preset | undefined) => {
    const { files } = hintsOf(preset) ?? {};
    if (paths.length > 0) return !files || paths.some((path) => files.test(path)) ? preset : undefined;
    const all = map?.files ?? [];
    const own = all.filter(({ path, plugin }) => owners.get(plugin) === preset && (!files || files.test(path)));
    return own.length >= LEAST_SHARE * all.length ? preset : undefined;
  };
  if (candidates.length < 2) return ifTypical(candidates[0]);

  const words = new Set(readPrompt(prompt.text.replace(/\bc#/gi, "csharp").replace(/\.net\b/gi, " dotnet")).words);
  const among = (list: string[] = []) => list.filter((word) => words.has(word) || words.has(`${word}s`)).length;
  /** Its own, and those of the presets that gave way to it, unless another candidate lists them. */
  const wordsFor = (preset: Preset | undefined, key: "words" | "typical") => {
    const listed = (one: Preset | undefined) => hintsOf(one)?.[key] ?? [];
    const claimed = new Set(standing.flatMap(listed));
    const inherited = presets.filter((other) => heirOf(other) === preset).flatMap(listed);
    return [...listed(preset), ...inherited.filter((word) => !claimed.has(word))];
  };
  const scored = candidates.map((preset) => ({
    preset,
    named: among(wordsFor(preset, "words")),
    found: paths.reduce(
      (sum, path, rank) => sum + (owners.get(map?.file(path)?.plugin ?? "") === preset ? 2 ** -rank : 0),
      0,
    ),
    suggested: among(wordsFor(preset, "typical")),
    size: sizes.get(preset) ?? 0,
  }));
  const [best] = scored.sort(
    (a, b) => b.named - a.named || b.found - a.found || b.suggested - a.suggested || b.size - a.size,
  );
  return best?.named ? best.preset : ifTypical(best?.preset);
}
