// A short orientation, for a question about the project as a whole.
import type { CodeMap, Project } from "orchestration-kit";
import { clipped, entryPoints, quoted, unreadKinds } from "orchestration-kit/kits";
import type { Finding } from "./answer.ts";
import type { Limits } from "./findings.ts";

const MAX_FOLDERS = 14;
const MAX_ENTRIES = 6;
const MAX_README = 900;
/** A folder with more of the repo than this is shown by the folders in it. */
const LARGE_SHARE = 0.4;

export async function overviewOf(project: Project, map: CodeMap, { tokens, mayShow }: Limits): Promise<Finding> {
  const files = map.files.filter(({ path }) => mayShow(path));
  const readme = map.repo.paths.find((path) => /^readme(?:\.(?:md|rst|txt))?$/i.test(path) && mayShow(path));
  const entries = entryPoints(map).filter(mayShow).slice(0, MAX_ENTRIES);
  const unread = Object.entries(unreadKinds(map)).map(([kind, number]) => `${kind} ${number}`);
  const lines = [
    ...(readme
      ? [`${readme} begins: ${clipped(proseOf(map.show(readme).lines.join("\n")), Math.min(MAX_README, tokens))}`]
      : []),
    `Source files: ${tally(files.map(({ language }) => language)).join(", ")}; ${files.filter(({ test }) => test).length} of them tests.`,
    ...(unread.length > 0 ? [`Not mapped: ${unread.join(", ")}.`] : []),
    `Folders: ${tally(foldersOf(files.map(({ path }) => path)))
      .slice(0, MAX_FOLDERS)
      .join(", ")}.`,
    ...(entries.length > 0 ? [`Entry points: ${entries.map(quoted).join(", ")}.`] : []),
  ];
  const budget = Math.min(600, Math.floor(tokens / 2));
  const outline =
    files.length === map.files.length && budget >= 100 ? await project.run("outline", { budget }) : undefined;
  return {
    kind: "overview",
    text: [...lines, ...(outline ? ["The most used symbols:", outline.text()] : [])].join("\n"),
  };
}

/** Without badges, markup and code. */
function proseOf(text: string): string {
  return text
    .slice(0, 20_000)
    .replace(
      /```[\s\S]*?```|<!--[\s\S]*?-->|!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|<[^>]*>|^\s*(?:\[[^\]]+\]:|\.\. |:\w+:|[=~-]{3}).*$/gm,
      " ",
    )
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1")
    .replace(/(?:[\s#*|]|&\w+;|\p{Extended_Pictographic}\uFE0F?)+/gu, " ")
    .trim();
}

/** `name count`, the commonest first. */
function tally(names: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name, number]) => `${quoted(name)} ${number}`);
}

/** Each file's folder, no deeper than it takes to split up the large ones. */
function foldersOf(paths: string[]): string[] {
  const prefixesOf = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const sizes = new Map<string, number>();
  for (const prefix of paths.flatMap(prefixesOf)) sizes.set(prefix, (sizes.get(prefix) ?? 0) + 1);
  return paths.map((path) => {
    const prefixes = prefixesOf(path);
    return prefixes.find((prefix) => (sizes.get(prefix) ?? 0) <= LARGE_SHARE * paths.length) ?? prefixes.at(-1) ?? "./";
  });
}
