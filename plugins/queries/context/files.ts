// What a question brings that names a file and no symbol: what depends on it, or what is in it.
import type { CodeMap, MappedFile, Project } from "orchestration-kit";
import { keywordsOf, quoted, STOP_WORDS } from "orchestration-kit/kits";
import type { Finding } from "./answer.ts";
import { costUpTo } from "./cut.ts";
import { type Limits, within } from "./findings.ts";
import type { Candidate } from "./pack.ts";

const FILE_NAME = /[\w./@[\]-]*\w\.\w+(?![\w/]|:\w)/g;
/** It stands just before the file's name. After it, as in "what does a.ts import", the question is the reverse. */
const ASKS_FOR_DEPENDENTS =
  /\b(?:(?:who|what|which \w+) (?:else )?(?:imports?|uses?|depends? on|relies on)|(?:dependents|importers|users) of|(?:what|which) tests|breaks? if|impact of|safe to (?:delete|remove))\b(?: \w+){0,4} [`"]?$/i;
/** They say what to do with a file, and nothing of where in it to look. */
const ABOUT_THE_WHOLE =
  "explain describe summarize summarise review read show walk refactor simplify clean fix bug bugs find write add test tests document".split(
    " ",
  );
const MIN_OUTLINE = 50;

interface AboutFile {
  findings: Finding[];
  candidates: Candidate[];
  isAnswered: true;
}

/** `undefined` where the text names no file, or has other words for the ranking to go by. */
export async function aboutFile(
  project: Project,
  map: CodeMap,
  text: string,
  limits: Limits,
): Promise<AboutFile | undefined> {
  const mentions = [...text.matchAll(FILE_NAME)].flatMap(({ 0: word, index }) => {
    const file = fileCalled(map, word);
    return file && limits.mayShow(file.path)
      ? { file, before: text.slice(0, index), after: text.slice(index + word.length) }
      : [];
  });
  const [mention] = mentions;
  if (!mention || mentions.length > 1) return undefined;
  const { file, before, after } = mention;
  if (ASKS_FOR_DEPENDENTS.test(before)) return dependentsOf(project, map, file, limits);
  const isAllAsked = keywordsOf(`${before} ${after}`, [...STOP_WORDS, ...ABOUT_THE_WHOLE]).length === 0;
  return isAllAsked && file.symbols.length > 0 ? contentsOf(project, map, file, limits) : undefined;
}

/** By its path, or by an end of its path that no other file has. */
function fileCalled(map: CodeMap, word: string): MappedFile | undefined {
  const path = word.replace(/^(?:@|\.\/)/, "");
  const ending = map.files.filter((file) => file.path.endsWith(`/${path}`));
  return map.file(path) ?? (ending.length === 1 ? ending[0] : undefined);
}

async function dependentsOf(
  project: Project,
  map: CodeMap,
  { path }: MappedFile,
  { tokens, mayShow }: Limits,
): Promise<AboutFile | undefined> {
  const answer = await project.run("impact", { targets: [`${project.root}/${path}`] });
  if (!answer) return undefined;
  const withheld = map.repo.paths.filter((other) => !mayShow(other)).map(quoted);
  const lines = answer.text().split("\n");
  const shown = within(
    lines.filter((line) => !withheld.some((other) => line.includes(other))),
    tokens - 20,
  );
  const text = [`orch impact ${quoted(path)}`, ...shown, ...(shown.length < lines.length ? ["… cut."] : [])].join("\n");
  return { findings: [{ kind: "impact", text }], candidates: [], isAnswered: true };
}

/** All its symbols if they fit. Otherwise its outline, and then the exported ones first. */
async function contentsOf(project: Project, map: CodeMap, file: MappedFile, { tokens }: Limits): Promise<AboutFile> {
  const fits = costUpTo(map.repo.read(file.path)?.split("\n") ?? [], tokens) <= tokens;
  const budget = Math.floor(tokens / 3);
  const outline =
    fits || budget < MIN_OUTLINE
      ? undefined
      : await project.run("outline", { paths: [`${project.root}/${file.path}`], budget });
  const isInternal = (symbol: MappedFile["symbols"][number]) => Number(!fits && symbol.export === "internal");
  const symbols = file.symbols.filter(({ parent }) => !parent).sort((a, b) => isInternal(a) - isInternal(b));
  const share = fits ? 1 : Math.max(0.2, 1 / symbols.length);
  return {
    findings: outline ? [{ kind: "outline", text: `Too long to show whole. Its outline:\n${outline.text()}` }] : [],
    candidates: symbols.map((symbol) => ({ file, symbol, why: "named", focus: [], share })),
    isAnswered: true,
  };
}
