// What a question brings that names a file and no symbol: what depends on it, or what is in it.

import type { CodeMap, MappedFile } from "orchestration-kit";
import { distinctBy } from "../../core/collections.ts";
import { formatImpact } from "../dependents/format.ts";
import { dependentsOf } from "../dependents/impact.ts";
import { costUpTo } from "../excerpts/cut.ts";
import type { MappedSymbol } from "../map/enclosing.ts";
import { formatOutline } from "../outline/format.ts";
import { outlineOf } from "../outline/outline.ts";
import { asksForDependents } from "../prompt/intent.ts";
import { keywordsOf } from "../prompt/keywords.ts";
import type { Prompt } from "../prompt/prompt.ts";
import { ABOUT_A_WHOLE_FILE, STOP_WORDS } from "../prompt/vocabulary.ts";
import { count } from "../text/count.ts";
import { quoted } from "../text/lines.ts";
import type { Asking, Part } from "./answer.ts";
import { cutTo } from "./findings.ts";

const MIN_OUTLINE = 50;
/** Following a change through more files than this takes longer than a hook has. Their edges are at hand. */
const LARGE_REPO = 8000;
const LINES_PER_LIST = 10;

/** `undefined` where the prompt names no file or several, or has other words for the ranking to go by. */
export async function aboutFile(map: CodeMap, prompt: Prompt, request: Asking): Promise<Part | undefined> {
  const mentions = prompt.paths.flatMap((word) => fileCalled(map, word).map((file) => ({ word, file })));
  const [mention, another] = distinctBy(mentions, ({ file }) => file);
  if (!mention || another) return undefined;
  const { word, file } = mention;
  const [before = "", ...after] = prompt.text.split(word);
  if (asksForDependents(before.replace(/(?:@|\.\/)$/, ""))) return dependentsFinding(map, file, request);
  const isAllAsked = keywordsOf([before, ...after].join(" "), [...STOP_WORDS, ...ABOUT_A_WHOLE_FILE]).length === 0;
  return isAllAsked && file.symbols.length > 0 ? contentsOf(map, file, request.budget) : undefined;
}

/** By its path, or by an end of its path that no other file has. */
function fileCalled(map: CodeMap, path: string): MappedFile[] {
  const whole = map.file(path);
  const files = whole ? [whole] : map.files.filter((file) => file.path.endsWith(`/${path}`));
  return files.length === 1 ? files : [];
}

async function dependentsFinding(map: CodeMap, { path }: MappedFile, { budget, isUnasked }: Asking): Promise<Part> {
  const command = `orch impact ${quoted(path)}`;
  const importers = map.importersOf(path).map((edge) => quoted(edge.path));
  const lines =
    isUnasked && map.files.length > LARGE_REPO
      ? [
          `${quoted(path)} is imported by ${count(importers.length, "file")}. \`${command}\` follows it further.`,
          ...importers,
        ]
      : [command, ...formatImpact(await dependentsOf(map, [path]), LINES_PER_LIST).split("\n")];
  return { findings: [{ kind: "impact", text: cutTo(lines, budget).join("\n") }], candidates: [], isAnswered: true };
}

/** All its symbols if they fit. Otherwise its outline, and then the exported ones first. */
async function contentsOf(map: CodeMap, file: MappedFile, budget: number): Promise<Part> {
  const fits = costUpTo(map.show(file.path).lines, budget) <= budget;
  const forOutline = Math.floor(budget / 3);
  const outline =
    fits || forOutline < MIN_OUTLINE ? undefined : formatOutline(await outlineOf(map, [file], forOutline));
  const isInternal = (symbol: MappedSymbol) => Number(!fits && symbol.export === "internal");
  const symbols = file.symbols.filter(({ parent }) => !parent).sort((a, b) => isInternal(a) - isInternal(b));
  const share = fits ? 1 : Math.max(0.2, 1 / symbols.length);
  return {
    findings: outline ? [{ kind: "outline", text: `Too long to show whole. Its outline:\n${outline}` }] : [],
    candidates: symbols.map((symbol) => ({ file, symbol, why: "named", focus: [], share })),
    isAnswered: true,
  };
}
