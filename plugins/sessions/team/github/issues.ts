// Makes a plan from GitHub issues: one task for each, with the dependencies that they state.
import path from "node:path";
import { UserError } from "orchestration-kit";
import { oneLine } from "../../common/text.ts";
import type { Plan } from "../../store/team-records.ts";
import { parseMarkdown } from "../plan/markdown.ts";
import { mentionsIn } from "../plan/needs.ts";
import { type GitHub, REPO, unless } from "./api.ts";
import { type Authored, authorOf, type CanWrite, NO_GRANT, quote, visibleText, writersOf } from "./trust.ts";

interface Issue extends Authored {
  number: number;
  title: string;
  state: string;
  html_url: string;
  /** The API lists pull requests among the issues. */
  pull_request?: object;
}

export interface Selection {
  /** As given: `12,15` or `#12`. */
  issues: string[];
  label?: string;
}

/** The folder, beside the store, of the plans that were made here. */
export const ISSUE_PLANS = "issue-plans";

/** The issue from which a task was made, if it was. */
export function issueOf({ file }: Plan, task: string): number | undefined {
  const number = path.basename(path.dirname(file)) === ISSUE_PLANS && /^issue-(\d+)$/.exec(task)?.[1];
  return number ? Number(number) : undefined;
}

/** The plan's markdown, and a line for each thing that it leaves out. */
export async function planFromIssues(github: GitHub, selection: Selection) {
  const canWrite = writersOf(github);
  const leftOut: string[] = [];
  const issues = await select(github, selection, canWrite, leftOut);
  if (issues.length === 0) {
    const problem = ["no issue is left to work on.", ...leftOut].join("\n");
    throw new UserError(problem, "Name open issues by number, with --issues, once you have read them.");
  }
  const tasks: string[] = [];
  for (const issue of issues) {
    const comments: Authored[] = [];
    for (const comment of await github.list<Authored>(`${REPO}/issues/${issue.number}/comments`)) {
      if (await canWrite(comment)) comments.push(comment);
      else leftOut.push(`#${issue.number}: a comment by ${authorOf(comment)}, who cannot write to the repo`);
    }
    const needs: number[] = [];
    for (const number of await blockersOf(github, issue, comments)) {
      if (issues.some((other) => other.number === number)) needs.push(number);
      else if ((await findIssue(github, number))?.state === "open")
        leftOut.push(`#${number}, which is open and not in the plan, though #${issue.number} depends on it`);
    }
    tasks.push(taskOf(issue, comments, needs));
  }
  const numbers = issues.map(({ number }) => `#${number}`).join(", ");
  const title = issues.length > 1 ? `Resolve ${numbers}` : oneLine(issues[0]?.title ?? "", 200);
  return { text: `${[`# ${title}`, NO_GRANT, ...tasks].join("\n\n")}\n`, leftOut: [...new Set(leftOut)] };
}

/** An issue that the user names by number is taken whoever wrote it. One that only has the label is not. */
async function select(github: GitHub, { issues, label }: Selection, canWrite: CanWrite, leftOut: string[]) {
  const taken = new Map<number, Issue>();
  for (const number of numbersIn(issues)) {
    const issue = await findIssue(github, number);
    if (!issue || issue.pull_request)
      throw new UserError(`#${number} is not an issue of this repo.`, "Check the number, and `gh repo view`.");
    if (issue.state === "open") taken.set(number, issue);
    else leftOut.push(`#${number}, which is closed`);
  }
  const labelled = label
    ? await github.list<Issue>(`${REPO}/issues?state=open&labels=${encodeURIComponent(label)}`)
    : [];
  for (const issue of labelled.filter(({ number, pull_request }) => !pull_request && !taken.has(number))) {
    if (await canWrite(issue)) taken.set(issue.number, issue);
    else
      leftOut.push(
        `#${issue.number}, by ${authorOf(issue)}, who cannot write to the repo. To take it, add --issues ${issue.number}`,
      );
  }
  return [...taken.values()].sort((a, b) => a.number - b.number);
}

function numbersIn(given: string[]): Set<number> {
  const words = given.flatMap((list) => list.split(/[\s,]+/)).filter(Boolean);
  const wrong = words.find((word) => !/^#?[1-9]\d{0,9}$/.test(word));
  if (wrong) throw new UserError(`"${wrong}" is not the number of an issue.`, "Write them as in --issues 12,15.");
  return new Set(words.map((word) => Number(word.replace("#", ""))));
}

const findIssue = (github: GitHub, number: number) => unless([404, 410], github.get<Issue>(`${REPO}/issues/${number}`));

/** Those that its text states, as a plan would, and those that are set in GitHub's sidebar. */
async function blockersOf(github: GitHub, issue: Issue, comments: Authored[]): Promise<Set<number>> {
  const siblings = issue.html_url.replace(/\d+$/, "");
  const stated = [issue, ...comments]
    // The reader of plans skips a section's first line, which is its heading.
    .flatMap((text) => mentionsIn(parseMarkdown(`\n${visibleText(text).replaceAll(siblings, "#")}`)))
    .flatMap(({ phrase }) => [...(phrase.split(/\.\s/)[0] ?? "").matchAll(/(?<![\w/])#(\d+)/g)])
    .map(([, number]) => Number(number));
  // Older servers lack this endpoint.
  const linked = await unless([404, 410], github.list<Issue>(`${REPO}/issues/${issue.number}/dependencies/blocked_by`));
  const local = (linked ?? []).filter(({ html_url }) => html_url.startsWith(siblings)).map(({ number }) => number);
  return new Set([...stated, ...local].filter((number) => number !== issue.number));
}

function taskOf(issue: Issue, comments: Authored[], needs: number[]): string {
  // A dash in a heading could bring in a dependency, and so could brackets at its end.
  const title = oneLine(issue.title, 200).replace(/\s[–—-]\s/g, ", ");
  return [
    `## issue-${issue.number}: ${title} (#${issue.number})`,
    ...(needs.length > 0 ? [`Depends on: ${needs.map((number) => `issue-${number}`).join(", ")}`] : []),
    ...[issue, ...comments].map((text) => `${authorOf(text)} wrote:\n\n${quote(visibleText(text))}`),
  ].join("\n\n");
}
