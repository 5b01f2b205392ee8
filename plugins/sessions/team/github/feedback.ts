// What a pull request's checks and reviewers ask for.
import { stripVTControlCharacters } from "node:util";
import { clip } from "../../common/text.ts";
import { type GitHub, REPO, unless } from "./api.ts";
import type { Pull } from "./pull-request.ts";
import { type Authored, authorOf, distrustOf, quote, UNKNOWN_WRITER } from "./trust.ts";
import { visibleText } from "./visible.ts";

export interface Feedback {
  /** Tells it from all other feedback on the request. */
  key: string;
  /** Such as: the failed check "lint" */
  subject: string;
  /** What a seat is shown. */
  detail: string;
  /** The code that it is about, where GitHub says. */
  place?: { path: string; line?: number; commit: string };
  /** Why no seat gets it. */
  leftOutBecause?: string;
  /** That reason may pass, as it does with another login, so this does not count as dealt with. */
  isUndecided?: boolean;
}

interface CheckRun {
  id: number;
  name: string;
  conclusion: string | null;
  app: { slug: string } | null;
  output: { title: string | null; summary: string | null; text: string | null; annotations_count: number };
}

interface Status {
  id: number;
  context: string;
  state: string;
  description: string | null;
}

interface Annotation {
  path: string;
  start_line: number;
  annotation_level: string;
  message: string;
}

interface Review extends Authored {
  id: number;
  state: string;
}

interface ReviewComment extends Authored {
  id: number;
  pull_request_review_id: number | null;
  path: string;
  original_line: number | null;
  original_commit_id: string;
  side?: string;
  diff_hunk: string;
}

const MAX_DETAIL = 8000;
const LOG_LINES = 80;
const HUNK_LINES = 8;

/** The failures of a commit that are not among `handled`. */
export async function failedChecks(github: GitHub, pull: Pull, handled: string[]): Promise<Feedback[]> {
  const failures = (await failuresOf(github, pull.head.sha)).filter(({ key }) => !handled.includes(key));
  const ofBase = failures.length > 0 ? await failuresOf(github, pull.base.sha) : [];
  const feedback: Feedback[] = [];
  for (const { key, name, read } of failures) {
    const subject = `the failed check ${JSON.stringify(name)}`;
    const isShared = ofBase.some((other) => other.name === name);
    if (isShared) feedback.push({ key, subject, detail: "", leftOutBecause: "it fails on the base branch too" });
    else feedback.push({ key, subject, detail: quote(clip(await read(), MAX_DETAIL)) });
  }
  return feedback;
}

/** A check that is run again on the same commit gets a new id, and is the same failure. */
async function failuresOf(github: GitHub, commit: string) {
  const runs = await github.list<CheckRun>(`${REPO}/commits/${commit}/check-runs`, "check_runs");
  const statuses = await github.list<Status>(`${REPO}/commits/${commit}/status`, "statuses");
  return [
    ...runs
      .filter(({ conclusion }) => conclusion === "failure" || conclusion === "timed_out")
      .map((run) => ({ name: run.name, read: () => outputOf(github, run) })),
    ...statuses
      .filter(({ state }) => state === "failure" || state === "error")
      .map(({ context, description }) => ({ name: context, read: async () => description ?? "" })),
  ].map((failure) => ({ ...failure, key: `check ${commit} ${failure.name}` }));
}

async function outputOf(github: GitHub, { id, app, output }: CheckRun): Promise<string> {
  const annotations =
    output.annotations_count > 0 ? await github.list<Annotation>(`${REPO}/check-runs/${id}/annotations`) : [];
  const faults = annotations
    .filter(({ annotation_level }) => annotation_level === "failure")
    .map(({ path, start_line, message }) => `${path}:${start_line}: ${message}`);
  // A job of Actions has the id of its check. Its log expires.
  const log =
    app?.slug === "github-actions" && (await unless([403, 404, 410], github.text(`${REPO}/actions/jobs/${id}/logs`)));
  return [output.title, ...faults, log && endOf(log), output.summary, output.text].filter(Boolean).join("\n");
}

/** Up to the last error, after which a job only cleans up. */
function endOf(log: string): string {
  const lines = stripVTControlCharacters(log)
    .split(/\r?\n/)
    .map((line) => line.replace(/^\uFEFF?\d{4}-\S+Z /, ""));
  const end = lines.findLastIndex((line) => line.startsWith("##[error]")) + 1 || lines.length;
  return lines
    .slice(0, end)
    .slice(-LOG_LINES)
    .join("\n")
    .slice(-MAX_DETAIL / 2);
}

/** The reviews and the comments on lines that are not among `handled`. */
export async function reviewComments(github: GitHub, { number }: Pull, handled: string[]): Promise<Feedback[]> {
  const reviews = await github.list<Review>(`${REPO}/pulls/${number}/reviews`);
  const comments = await github.list<ReviewComment>(`${REPO}/pulls/${number}/comments`);
  const drafts = reviews.filter(({ state }) => state === "PENDING").map(({ id }) => id);
  const all = [
    ...reviews.filter(({ state, body }) => body && ["CHANGES_REQUESTED", "COMMENTED"].includes(state)).map(fromReview),
    ...comments.filter((comment) => !drafts.includes(comment.pull_request_review_id ?? 0)).map(fromComment),
  ];
  const distrust = distrustOf(github);
  const feedback: Feedback[] = [];
  for (const { source, ...item } of all.filter(({ key }) => !handled.includes(key))) {
    const reason = await distrust(source);
    const isUndecided = reason === UNKNOWN_WRITER;
    feedback.push(reason ? { ...item, leftOutBecause: `its author ${reason}`, isUndecided } : item);
  }
  return feedback;
}

const fromReview = (source: Review) => ({
  source,
  key: `review ${source.id}`,
  subject: `a review by ${authorOf(source)}`,
  detail: quote(clip(visibleText(source.body), MAX_DETAIL)),
});

function fromComment(source: ReviewComment) {
  const { id, path, original_line, original_commit_id, side, diff_hunk } = source;
  // On the left side, the number is that of a line which is gone.
  const line = (side !== "LEFT" && original_line) || undefined;
  const code = diff_hunk.split("\n").slice(-HUNK_LINES).join("\n");
  return {
    source,
    key: `comment ${id}`,
    subject: `a comment by ${authorOf(source)} on ${path}${line ? `:${line}` : ""}`,
    detail: `${quote(clip(visibleText(source.body), MAX_DETAIL))}\nIt is about the end of:\n${quote(clip(code, MAX_DETAIL))}`,
    place: { path, line, commit: original_commit_id },
  };
}
