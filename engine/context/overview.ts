// A short orientation, for a question about the project as a whole.

import type { CodeMap } from "orchestration-kit";
import { tally } from "../../core/collections.ts";
import { entryPoints } from "../map/entry-points.ts";
import { unreadKinds } from "../map/unread.ts";
import { formatOutline } from "../outline/format.ts";
import { outlineOf } from "../outline/outline.ts";
import { clipped, quoted } from "../text/lines.ts";
import type { Finding } from "./answer.ts";

const MAX_FOLDERS = 14;
const MAX_ENTRIES = 6;
const MAX_README = 900;
/** A folder with more of the repo than this is shown by the folders in it. */
const LARGE_SHARE = 0.4;

export async function overviewOf(map: CodeMap, tokens: number): Promise<Finding> {
  const { files } = map;
  const readme = map.repo.paths.find((path) => /^readme(?:\.(?:md|rst|txt))?$/i.test(path));
  const entries = entryPoints(map).slice(0, MAX_ENTRIES);
  const unread = Object.entries(unreadKinds(map)).map(([kind, number]) => `${kind} ${number}`);
  const lines = [
    ...(readme
      ? [`${readme} begins: ${clipped(proseOf(map.show(readme).lines.join("\n")), Math.min(MAX_README, tokens))}`]
      : []),
    `Source files: ${byCount(files.map(({ language }) => language)).join(", ")}; ${files.filter(({ test }) => test).length} of them tests.`,
    ...(unread.length > 0 ? [`Not mapped: ${unread.join(", ")}.`] : []),
    `Folders: ${byCount(foldersOf(files.map(({ path }) => path)))
      .slice(0, MAX_FOLDERS)
      .join(", ")}.`,
    ...(entries.length > 0 ? [`Entry points: ${entries.map(quoted).join(", ")}.`] : []),
  ];
  const budget = Math.min(600, Math.floor(tokens / 2));
  const outline = budget >= 100 ? formatOutline(await outlineOf(map, files, budget)) : undefined;
  return {
    kind: "overview",
    text: [...lines, ...(outline ? ["The most used symbols:", outline] : [])].join("\n"),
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
function byCount(names: string[]): string[] {
  return [...tally(names)].sort((a, b) => b[1] - a[1]).map(([name, number]) => `${quoted(name)} ${number}`);
}

/** Each file's folder, no deeper than it takes to split up the large ones. */
function foldersOf(paths: string[]): string[] {
  const prefixesOf = (path: string) => [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1));
  const sizes = tally(paths.flatMap(prefixesOf));
  return paths.map((path) => {
    const prefixes = prefixesOf(path);
    return prefixes.find((prefix) => (sizes.get(prefix) ?? 0) <= LARGE_SHARE * paths.length) ?? prefixes.at(-1) ?? "./";
  });
}
