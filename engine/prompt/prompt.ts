// The one reader of what a person typed. Ranking, `orch context`, the workflows and the guard all go by its result.
import type { Project } from "orchestration-kit";

import { composed } from "../words/characters.ts";
import { type Intent, intentOf, withoutTestRequest } from "./intent.ts";
import { keywordsOf, MAX_PROMPT, wordsOf } from "./keywords.ts";
import { pathsIn } from "./names.ts";
import { type Report, readReport } from "./report.ts";
import { type Classification, classify, type SignalTable } from "./workflow.ts";

/** Each part is worked out when it is first asked for: most prompts need few, and the patterns are slow to compile. */
export class Prompt {
  readonly text: string;
  /** The repo's own stop words, in lowercase, which ranking passes over. */
  readonly ignored: ReadonlySet<string>;
  #intent: Intent | undefined;
  #report: Report | undefined;

  constructor(text: string, ignored: readonly string[]) {
    this.text = text;
    this.ignored = new Set(ignored.map((word) => word.toLowerCase()));
  }

  get asks(): Intent {
    this.#intent ??= intentOf(this.text);
    return this.#intent;
  }

  /** Its stack frames, and its words without those that say nothing of where to look. */
  get report(): Report {
    if (this.#report) return this.#report;
    const { text, frames } = readReport(composed(this.text));
    this.#report = { text: withoutTestRequest(text.trim()), frames };
    return this.#report;
  }

  /** Lowercase, in any script. */
  get words(): string[] {
    return wordsOf(this.text);
  }

  /** Whatever looks like a file's name or path. */
  get paths(): string[] {
    return pathsIn(this.text);
  }

  /** @param dropped In place of the English stop words. */
  keywords(dropped?: Iterable<string>): string[] {
    return keywordsOf(this.text, dropped);
  }

  /** See `classify`. */
  workflow(extra?: SignalTable, names?: readonly string[]): Classification {
    return classify(this.text, extra, names);
  }
}

/** @param project Its guard's stop words are taken along. */
export function readPrompt(text: string, project?: Pick<Project, "optionsOf">): Prompt {
  const { stopWords = [], extraStopWords = [] } = project?.optionsOf("guard") ?? {};
  return new Prompt(text.trim().slice(0, MAX_PROMPT), [stopWords, extraStopWords].flat() as string[]);
}
