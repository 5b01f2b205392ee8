// A plan is markdown: a heading per task, and under it an optional "Depends on:" line.
import { UserError } from "orchestration-kit";
import type { Plan, Task } from "../store/team-records.ts";

export const RESERVED = ["coordinator", "supervisor", "user", "parent", "orch"];

const KEY = "(?:depends(?: on)?|dependencies)";
const NEEDS_LINE = new RegExp(`^[\\s>*_+-]*(?:${KEY}|after|needs)[*_]*:[*_]*(.*)$`, "i");
const NEEDS_IN_TITLE = new RegExp(`\\((?:${KEY}:?|after:|needs:)\\s+([^()]*)\\)$`, "i");
const NUMBER = /^(?:task\s*(\d+)\s*[.:)–—-]?|(\d+)[.:)])\s+/i;

interface Line {
  text: string;
  /** Outside a code block. */
  isProse: boolean;
  /** Of a heading. 0 for any other line. */
  level: number;
}

/** Fit for an address, a branch and a folder. */
export const slug = (text: string): string =>
  (
    text
      .normalize("NFC")
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu) ?? []
  )
    .join("-")
    .slice(0, 48)
    .replace(/-$/, "");

export function parsePlan(file: string, text: string): Plan {
  const refuse = (problem: string, remedy: string): never => {
    throw new UserError(`${file}: ${problem}.`, remedy);
  };
  const { preamble, sections } = split(linesOf(text));
  if (sections.length === 0) refuse("it has no tasks", "Give each task a heading, such as `## login: Add the form`.");
  const drafts = sections.map(toDraft);
  const names = drafts.map(({ name }) => name);
  for (const [at, { name, title }] of drafts.entries()) {
    if (!name || RESERVED.includes(name)) refuse(`"${title}" cannot name a task`, "Change its heading.");
    if (names.indexOf(name) < at) refuse(`two tasks are named "${name}"`, "Start each heading with its own `name:`.");
  }
  const tasks = drafts.map(({ name, text, wanted }) => {
    const find = (words: string) =>
      drafts.find((draft) => draft.name === slug(words)) ?? drafts.find(({ aliases }) => aliases.includes(slug(words)));
    // A title may itself hold a comma or an "and", so the whole is tried before its parts.
    const resolve = (words: string, [separator, ...finer]: RegExp[]): string[] => {
      const found = find(words);
      if (found || /^(?:none|nothing|)$/.test(slug(words))) return found ? [found.name] : [];
      if (separator) return words.split(separator).flatMap((part) => resolve(part, finer));
      return refuse(`"${name}" depends on the unknown task "${words.trim()}"`, `Use one of: ${names.join(", ")}.`);
    };
    return { name, text, needs: [...new Set(wanted.flatMap((words) => resolve(words, [/[,;]/, /\sand\s/])))] };
  });
  return { file, text, preamble, tasks: inOrder(tasks, refuse) };
}

function linesOf(text: string): Line[] {
  let fence: string | undefined;
  const lines = text.replace(/^\uFEFF/, "").split(/\r?\n/);
  return lines.map((line) => {
    const marks = /^\s*(`{3,}|~{3,})/.exec(line)?.[1];
    const isProse = !fence && !marks;
    if (marks && !fence) fence = marks;
    else if (fence && marks?.startsWith(fence)) fence = undefined;
    return { text: line, isProse, level: (isProse && /^(#{1,6})\s+\S/.exec(line)?.[1]?.length) || 0 };
  });
}

const titleOf = ({ text }: Line) => text.replace(/^#+|\s#+\s*$/g, "").trim();
const joined = (lines: Line[]) =>
  lines
    .map(({ text }) => text)
    .join("\n")
    .trim();

/** The tasks are the headings under one named "Tasks", or else the highest ones below the title. */
function split(lines: Line[]): { preamble: string; sections: Line[][] } {
  const headings = lines.filter(({ level }) => level > 0);
  const [first, ...others] = headings;
  const hasTitle = first && others.length > 0 && others.every(({ level }) => level > first.level);
  const holder = headings.find((line) => slug(titleOf(line)) === "tasks") ?? (hasTitle ? first : undefined);
  const start = holder ? lines.indexOf(holder) + 1 : 0;
  const after = lines.findIndex(({ level }, at) => at >= start && level > 0 && level <= (holder?.level ?? 0));
  const body = lines.slice(start, after < 0 ? undefined : after);
  const top = Math.min(...body.filter(({ level }) => level > 0).map(({ level }) => level));

  const [shared, sections] = [lines.slice(0, start), [] as Line[][]];
  for (const line of body) {
    if (line.level === top) sections.push([]);
    (sections.at(-1) ?? shared).push(line);
  }
  return { preamble: joined([...shared, ...(after < 0 ? [] : lines.slice(after))]), sections };
}

function toDraft(section: Line[]) {
  const heading = titleOf(section[0] as Line);
  const title = heading.replace(NEEDS_IN_TITLE, "").trim();
  const number = NUMBER.exec(title)?.slice(1).find(Boolean);
  const words = title.replace(NUMBER, "");
  const stated = section.map(({ text, isProse }) => (isProse ? NEEDS_LINE.exec(text)?.[1] : undefined));
  const wanted = section.flatMap((_, at) => {
    const value = stated[at];
    return value === undefined ? [] : value.trim() ? value : listItems(section.slice(at + 1));
  });
  return {
    title,
    name: slug(/^([^\s:]+)(?::|\s[–—-])\s/.exec(words)?.[1] ?? words),
    aliases: [slug(title), slug(words), ...(number ? [number, `task-${number}`] : [])],
    text: joined(section),
    wanted: [...wanted, ...(NEEDS_IN_TITLE.exec(heading)?.slice(1) ?? [])],
  };
}

/** The items of the list with which these lines begin. */
function listItems(lines: Line[]): string[] {
  const items = joined(lines)
    .split("\n")
    .map((line) => /^\s*[*+-]\s+(.*)/.exec(line)?.[1]);
  return items.slice(0, [...items, undefined].indexOf(undefined)) as string[];
}

function inOrder(tasks: Task[], refuse: (problem: string, remedy: string) => never): Task[] {
  const ordered = new Set<Task>();
  const visit = (task: Task, path: string[]) => {
    if (path.includes(task.name)) {
      const circle = [...path.slice(path.indexOf(task.name)), task.name].join(" → ");
      refuse(`its dependencies are circular: ${circle}`, "Remove one of them.");
    }
    if (ordered.has(task)) return;
    for (const other of tasks) if (task.needs.includes(other.name)) visit(other, [...path, task.name]);
    ordered.add(task);
  };
  for (const task of tasks) visit(task, []);
  return [...ordered];
}
