// Makes a plan from GitHub issues: one task for each, with the dependencies that they state.
import path from "node:path";
import { UserError } from "orchestration-kit";
import { oneLine } from "../../common/text.ts";
import type { Plan } from "../../store/team-records.ts";
import { parseMarkdown } from "../plan/markdown.ts";
import { mentionsIn } from "../plan/needs.ts";
import { type GitHub, REPO, unless } from "./api.ts";
import { type Authored, authorOf, type Distrust, distrustOf, NO_GRANT, quote } from "./trust.ts";
import { visibleText } from "./visible.ts";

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
  const distrust = distrustOf(github);
  const leftOut: string[] = [];
  const issues = await select(github, selection, distrust, leftOut);
  if (issues.length === 0) {
    const problem = ["no issue is left to work on.", ...leftOut].join("\n");
    throw new UserError(problem, "Name open issues by number, with --issues, once you have read them.");
  }
  // A heading stands outside the fence, where it reads as the user's own words.
  const headingOf = async (issue: Issue) => ((await distrust(issue)) ? `Issue ${issue.number}` : titleOf(issue));
  const tasks: string[] = [];
  for (const issue of issues) {
    const comments: Authored[] = [];
    for (const comment of await github.list<Authored>(`${REPO}/issues/${issue.number}/comments`)) {
      const reason = await distrust(comment);
      if (reason) leftOut.push(`#${issue.number}: a comment by ${authorOf(comment)}, who ${reason}`);
      else comments.push(comment);
    }
    const needs: number[] = [];
    for (const number of await blockersOf(github, issue, comments)) {
      if (issues.some((other) => other.number === number)) needs.push(number);
      else if ((await findIssue(github, number))?.state === "open")
        leftOut.push(`#${number}, which is open and not in the plan, though #${issue.number} depends on it`);
    }
    tasks.push(taskOf(issue, await headingOf(issue), comments, needs));
  }
  const numbers = issues.map(({ number }) => `#${number}`).join(", ");
  const title = issues.length > 1 ? `Issues ${numbers}` : await headingOf(issues[0] as Issue);
  return { text: `${[`# ${title}`, NO_GRANT, ...tasks].join("\n\n")}\n`, leftOut: [...new Set(leftOut)] };
}

/** An issue that the user names by number is taken whoever wrote it. One that only has the label is not. */
async function select(github: GitHub, { issues, label }: Selection, distrust: Distrust, leftOut: string[]) {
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
    const { number } = issue;
    const reason = await distrust(issue);
    if (reason) leftOut.push(`#${number}, by ${authorOf(issue)}, who ${reason}. To take it, add --issues ${number}`);
    else taken.set(number, issue);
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
    .flatMap((text) => mentionsIn(parseMarkdown(`\n${visibleText(text.body).replaceAll(siblings, "#")}`)))
    .flatMap(({ phrase }) => [...(phrase.split(/\.\s/)[0] ?? "").matchAll(/(?<![\w/])#(\d+)/g)])
    .map(([, number]) => Number(number));
  // Older servers lack this endpoint.
  const linked = await unless([404, 410], github.list<Issue>(`${REPO}/issues/${issue.number}/dependencies/blocked_by`));
  const local = (linked ?? []).filter(({ html_url }) => html_url.startsWith(siblings)).map(({ number }) => number);
  return new Set([...stated, ...local].filter((number) => number !== issue.number));
}

const titleOf = ({ title }: Issue): string => oneLine(visibleText(title), 200);

function taskOf(issue: Issue, heading: string, comments: Authored[], needs: number[]): string {
  const said = (author: Authored, text: string) => `${authorOf(author)} wrote:\n\n${quote(text.trim())}`;
  // A dash in a heading could bring in a dependency, and so could brackets at its end.
  const title = heading.replace(/\s[–—-]\s/g, ", ");
  return [
    `## issue-${issue.number}: ${title} (#${issue.number})`,
    ...(needs.length > 0 ? [`Depends on: ${needs.map((number) => `issue-${number}`).join(", ")}`] : []),
    said(issue, `Title: ${titleOf(issue)}\n\n${visibleText(issue.body)}`),
    ...comments.map((comment) => said(comment, visibleText(comment.body))),
  ].join("\n\n");
}
