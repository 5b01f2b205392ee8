// Hides secrets in what a run publishes or shows: its prose, and its diffs.
import { escapeRegExp } from "orchestration-kit";
import { maskSecrets } from "../../../core/secrets/mask.ts";
import { looksRandom } from "../../../core/secrets/signs.ts";
import type { Question } from "../store/team-records.ts";
import type { Team } from "./team.ts";

const SPEAKS_OF_SECRET = /pass(?:word|wd|phrase|code)|secret|token|credential|key/i;
const STATED_PASSWORD = /pass(?:word|wd|phrase|code) is ["'`]?(\S+?)["'`]?[.,;]?$/gim;
const WORD = /[^\s"'`=:,;()]*[^\s"'`=:,;().]/g;
const MIN_SECRET = 6;

/** A secret that an answer gave is hidden wherever a seat repeats it. */
export function maskProse(team: Team, text: string): string {
  const given = team.questions({ state: "answered" }).flatMap(secretsIn);
  return given.reduce(
    (masked, secret) => masked.replace(new RegExp(`(?<!\\w)${escapeRegExp(secret)}(?!\\w)`, "g"), "…"),
    maskSecrets(text, "prose.md"),
  );
}

/** An answer gives a secret with no `NAME = ` before it, and only the talk round it shows what it is. */
function secretsIn({ text, answer }: Question): string[] {
  if (!answer || !SPEAKS_OF_SECRET.test(`${text} ${answer}`)) return [];
  const words = answer.match(WORD) ?? [];
  const isValue = (word: string) =>
    words.length === 1 || looksRandom(word) || (/\d/.test(word) && /[a-z]/i.test(word) && !word.includes("/"));
  const stated = [...answer.matchAll(STATED_PASSWORD)].flatMap(([, password]) => password ?? []);
  // A word that the question has too is one of the choices that it offered.
  const isOffered = (word: string) => text.toLowerCase().includes(word.toLowerCase());
  return [...stated, ...words.filter(isValue)].filter((word) => word.length >= MIN_SECRET && !isOffered(word));
}

/** File by file, since what counts as a secret depends on the file's name. */
export function maskDiff(diff: string): string {
  return diff
    .split(/(?<=\n)(?=diff --git )/)
    .map((file) => {
      const [header = "", ...hunks] = file.split(/(?<=\n)(?=@@ )/);
      const paths = [...header.matchAll(/^(?:---|\+\+\+) "?[ab]\/(.*?)"?\t?$/gm)].map(([, path]) => path);
      const mask = (text: string) => [...new Set(paths)].reduce<string>((done, path) => maskSecrets(done, path), text);
      return header + hunks.map((hunk) => maskHunk(hunk, mask)).join("");
    })
    .join("");
}

/** The old text and the new are each masked as the file has them, since a value may run over several lines. */
function maskHunk(hunk: string, mask: (text: string) => string): string {
  // After its numbers, a hunk's first line quotes an earlier line of the file.
  const lines = hunk.split("\n").map((line) => {
    const sign = /^(?:@@ [^@]*@@ ?|.?)/.exec(line)?.[0] ?? "";
    return { sign, text: line.slice(sign.length) };
  });
  const [heading, ...body] = lines;
  const sides = [" -", " +"].map((signs) => body.filter(({ sign }) => sign && signs.includes(sign)));
  for (const side of [heading ? [heading] : [], ...sides]) {
    const masked = mask(side.map(({ text }) => text).join("\n")).split("\n");
    for (const [at, line] of side.entries()) line.text = masked[at] ?? "";
  }
  return lines.map(({ sign, text }) => sign + text).join("\n");
}
