// What can be read of a run, even by a session that has lost its seat. A seat on a worker has these read at home.
import { clip } from "../common/text.ts";
import { overviewOf } from "./commands/overview.ts";
import type { World } from "./loop/world.ts";
import { questionView } from "./questions.ts";
import { summaryOf } from "./summary.ts";
import type { Team } from "./team.ts";

const GIST = 160;

export const READINGS = {
  status: overviewOf,
  summary: (team: Team) => ({ branch: team.run.branch, text: summaryOf(team) }),
  questions: (team: Team) => team.questions().map(questionView),
  log,
};

/** A search covers earlier runs too, since what the user decided then still tells. */
function log(team: Team, _: World, { words, limit, isSeat }: { words: string[]; limit: number; isSeat: boolean }) {
  const wanted = words.flatMap((word) => word.toLowerCase().split(/\s+/));
  const entries = team.store.log.all(wanted.length > 0 ? {} : { run: team.run.id });
  // A seat pays for every word, and can search for the entries that it wants whole.
  const isShort = isSeat && wanted.length === 0;
  return entries
    .filter(({ by, kind, text }) => wanted.every((word) => `${by} ${kind} ${text}`.toLowerCase().includes(word)))
    .slice(-Math.max(1, limit))
    .map(({ at, by, kind, text }) => ({
      at: new Date(at).toISOString(),
      by,
      kind,
      text: isShort ? gistOf(text) : text,
    }));
}

/** An entry's first line and its last, which for a question is the answer. */
function gistOf(text: string): string {
  const [first = "", ...rest] = text.split("\n");
  const ends = [first, ...rest.slice(-1)].map((line) => clip(line, GIST));
  return ends.join(rest.length > 1 ? " …\n" : "\n");
}
