// The few tests that are worth running first, out of all that a change may reach.

import type { MappedFile } from "orchestration-kit";

const MAX_TESTS = 8;
/** A test that scores less than this share of the best one's score is seldom the one that fails. */
const LEAST_SHARE = 0.3;
const END_TO_END_PATH = /(?:^|[/._-])(?:e2e|end[-_]?to[-_]?end|cypress|playwright|selenium)[/._-]|\.cy\.\w+$|E2E/;
const DRIVES_A_BROWSER = /^(?:@playwright\/|(?:org\.openqa\.)?selenium|playwright|cypress|puppeteer|webdriverio|detox)/;

export interface ScoredTest {
  file: MappedFile;
  /** Infinite for a test that was itself changed. */
  score: number;
  /** A reference, an import or a request leads from it to the change, and not only its name or its text. */
  isLinked: boolean;
}

const isEndToEnd = ({ path, packages }: MappedFile): boolean =>
  END_TO_END_PATH.test(path) || packages.some((name) => DRIVES_A_BROWSER.test(name));

/**
 * The changed tests, and the best of the others. End-to-end suites are slow and need a running system, so they are
 * left out unless nothing else covers the change.
 * @param ranked Best first.
 */
export function shortlistOf(ranked: readonly ScoredTest[]): string[] {
  const changed = ranked.filter(({ score }) => score === Number.POSITIVE_INFINITY);
  const others = ranked.slice(changed.length);
  const isQuick = ({ file }: ScoredTest) => !isEndToEnd(file);
  const isCovered = ranked.some((test) => test.isLinked && isQuick(test));
  const candidates = isCovered ? others.filter(isQuick) : others;
  const least = (candidates[0]?.score ?? 0) * LEAST_SHARE;
  const best = candidates.filter(({ score }) => score >= least).slice(0, MAX_TESTS);
  return [...changed, ...best].map(({ file }) => file.path);
}
