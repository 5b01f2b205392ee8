// What `impact --tests` prints, and what it must own up to.

import { count, quoted } from "orchestration-kit/kits";
import type { Impact } from "../../../engine/index.ts";

const MAX_PATHS = 5;

export const testsToRun = ({ tests, shortlist }: Impact, limit: number): string[] => (limit > 0 ? shortlist : tests);

/** Why the list may lack a test that would fail. */
export function caveatsOf(impact: Impact, limit: number): string[] {
  const { tests, unmapped, unsought } = impact;
  const unsearched = [...new Set([...impact.unsearched, ...impact.mentions.map(({ path }) => path)])];
  const left = tests.length - testsToRun(impact, limit).length;
  const some = (paths: string[]) =>
    paths.slice(0, MAX_PATHS).map(quoted).join(", ") + (paths.length > MAX_PATHS ? ", …" : "");
  const caveats: string[] = [];
  if (left > 0) caveats.push(`Left out: ${count(left, "less likely or end-to-end test file")}. --limit 0 lists all.`);
  if (unmapped.length > 0)
    caveats.push(`Tests may be missing for changed files that are not mapped: ${some(unmapped)}`);
  if (unsearched.length > 0)
    caveats.push(`Tests may be missing for files that mention a changed name: ${some(unsearched)}`);
  if (unsought.length > 0) caveats.push(`Tests may be missing for names that were not searched for: ${some(unsought)}`);
  return caveats;
}
