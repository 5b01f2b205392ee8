// A plan is markdown: a heading per task, and under it an optional "Depends on:" line.
import { UserError } from "orchestration-kit";
import type { Plan, Task } from "../../store/team-records.ts";
import { parseMarkdown, type Section, textOf } from "./markdown.ts";
import { namesOf, RESERVED, slug } from "./names.ts";
import { mentionsIn, resolve, withoutNeeds } from "./needs.ts";

type Refuse = (problem: string, remedy: string) => never;

/** Headings that describe the work, and are not a piece of it. */
const BACKGROUND =
  /^(?:overview|background|context|introduction|summary|(?:non-)?goals?|(?:out-of-)?scope|constraints|assumptions|conventions|risks|references|notes|details|description|dependencies|open-questions|acceptance-criteria|(?:table-of-)?contents)$/;

export function parsePlan(file: string, text: string): Plan {
  const refuse: Refuse = (problem, remedy) => {
    throw new UserError(`${file}: ${problem}.`, remedy);
  };
  const root = parseMarkdown(text);
  const drafts = taskSections(root).map((section) => ({ section, ...namesOf(withoutNeeds(section.title)) }));
  if (drafts.length === 0) refuse("it has no tasks", "Give each task a heading, such as `## login: Add the form`.");
  const names = drafts.map(({ name }) => name);
  for (const [at, { name, section }] of drafts.entries()) {
    if (!name || RESERVED.includes(name)) refuse(`"${section.title}" cannot name a task`, "Change its heading.");
    if (names.indexOf(name) < at) refuse(`two tasks are named "${name}"`, "Start each heading with its own `name:`.");
  }

  const find = (key: string) => (names.includes(key) ? key : drafts.find(({ aliases }) => aliases.includes(key))?.name);
  const tasks = drafts.map(({ name, section }) => {
    const needs = mentionsIn(section).flatMap(({ phrase, isStated }) => {
      const { found, unknown } = resolve(phrase, find);
      if (unknown.length === 0) return found.filter((other) => isStated || other !== name);
      if (!isStated) return [];
      const remedy = `Use one of: ${names.join(", ")}. If no task is meant, reword that line.`;
      return refuse(`"${name}" depends on the unknown task "${unknown[0]}"`, remedy);
    });
    return { name, text: textOf(section.lines), needs: [...new Set(needs)] };
  });
  const inTasks = new Set(drafts.flatMap(({ section }) => section.lines));
  const preamble = textOf(root.lines.filter((line) => !inTasks.has(line)));
  return { file, text, preamble, tasks: inOrder(tasks, refuse) };
}

/** The headings that were not taken for tasks, besides the title, so that the user can see a misreading. */
export function backgroundOf({ preamble }: Plan): string[] {
  const { sections } = parseMarkdown(preamble);
  const below = sections.length === 1 && sections[0]?.level === 1 ? sections[0].sections : sections;
  return below.map(({ title }) => title).filter((title) => slug(title) !== "tasks");
}

/** By task: 1 if it needs no other, and else one more than the latest of those that it needs. */
export function stagesOf({ tasks }: Pick<Plan, "tasks">): Map<string, number> {
  const stages = new Map<string, number>();
  for (const { name, needs } of tasks)
    stages.set(name, 1 + Math.max(0, ...needs.map((other) => stages.get(other) ?? 0)));
  return stages;
}

/** The headings under one named "Tasks", or else the highest ones below the title. */
function taskSections(root: Section): Section[] {
  const [only] = root.sections.length === 1 ? root.sections : [];
  const top = only && workIn(only).length > 0 ? only : root;
  const holder = top.sections.find(({ title, sections }) => slug(title) === "tasks" && sections.length > 0);
  return holder ? holder.sections : workIn(top);
}

/** A heading such as "Notes" is a task after all if it depends on one, or one on it. */
function workIn({ sections }: Section): Section[] {
  const stated = (section: Section) => mentionsIn(section).filter(({ isStated }) => isStated);
  const find = (key: string) => (BACKGROUND.test(key) ? key : undefined);
  const needed = sections.flatMap(stated).flatMap(({ phrase }) => resolve(phrase, find).found);
  return sections.filter((section) => {
    const name = slug(section.title);
    return !BACKGROUND.test(name) || needed.includes(name) || (name !== "dependencies" && stated(section).length > 0);
  });
}

function inOrder(tasks: Task[], refuse: Refuse): Task[] {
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
