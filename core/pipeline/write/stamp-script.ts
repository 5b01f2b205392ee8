// Nearly every commit is what pre-commit has just mapped, and then post-commit has only a sha to write. Starting Node
// would cost more than the rest of that work, so pre-commit leaves a shell script for it. On any doubt the script exits
// with a failure, and the hook goes on to Node.
import path from "node:path";
import { OWN_COMMIT } from "../../config/approvals.ts";
import { watchedFiles } from "../../config/saved.ts";
import type { Location } from "../../location.ts";
import { onPath, programPath } from "../../programs.ts";
import { shellPath, shellQuote } from "../../text.ts";
import { LOCK } from "./lock.ts";
import { type RunRecord, STAMP_SCRIPT, STAMPED_COMMIT } from "./run-record.ts";
import { type CommentSyntaxes, stamper } from "./stamp.ts";

/** Gives the line that post-commit prints for a run. */
export type Announce = (run: Pick<RunRecord, "files" | "commit" | "uncommitted">) => string;

export interface StampScriptInput {
  location: Location;
  /** The run that mapped what is staged. */
  record: RunRecord;
  /** What was staged, as `git diff-index -z` gave it. */
  stagedDiff: string;
  comments: CommentSyntaxes;
  announce: Announce;
}

/** Stands for each digit of the sha that is not known yet. No text of a script can hold it. */
const DIGIT = "\0";

/** Call it inside the lock. It leaves no script where a map's head would change in length, and so its body move. */
export function leaveStampScript({ location, record, stagedDiff, comments, announce }: StampScriptInput): void {
  const watched = watchedFiles(location.state);
  if (!record.commit || !watched) return;
  const stamp = { commit: DIGIT.repeat(record.commit.length), uncommitted: 0 };
  // Relative to the root, where hooks run, so that in a copy of the repo it touches only the copy.
  const fileIn = (...parts: string[]) => quoted(path.relative(location.root, path.join(...parts)) || ".");
  const maps = record.outputs.map((name, at) => ({
    file: fileIn(location.folder, name),
    before: stamper(comments, record)(name, record.headers[at]),
    after: stamper(comments, stamp)(name, record.headers[at]),
  }));
  if (maps.some(({ before, after }) => Buffer.byteLength(before) !== Buffer.byteLength(after))) return;

  const script = fileIn(location.state.path, STAMP_SCRIPT);
  const lock = fileIn(location.state.path, LOCK);
  const git = quoted(programPath("git"));
  const [rm = "/bin/rm"] = onPath("rm");
  const isUnchanged = (file: string) => `[ -f ${file} ] && [ ! ${file} -nt ${script} ]`;
  const folders = new Set(watched.filter(({ exists }) => exists).map(({ file }) => path.dirname(file)));
  const steps = [
    `set -C && echo $$ >${lock} && set +C`,
    `trap ${shellQuote(`${quoted(rm)} -f ${script} ${lock}`)} EXIT`,
    // A run that took the lock first has written other maps, and removed this script.
    `[ -f ${script} ]`,
    ...maps.map(({ file }) => `[ ! -h ${file} ] && ${isUnchanged(file)}`),
    ...watched.map(({ file, exists }) => (exists ? isUnchanged(fileIn(file)) : `[ ! -e ${fileIn(file)} ]`)),
    // A file that is moved into place keeps its old date, but its folder does not.
    ...Array.from(folders, (folder) => `[ ! ${fileIn(folder)} -nt ${script} ]`),
    // A cherry-pick or a revert fires the same hook, and must not count as the user's consent to a config.
    `moved=$(${git} log -g -1 --no-show-signature --format='%H %gs' HEAD --) && sha=\${moved%% *}`,
    `case \${moved#* } in commit:* | 'commit (amend):'* | 'commit (merge):'*) ;; *) false ;; esac`,
    // Another hook may have staged more, and `--no-verify` may have followed a commit that was given up.
    `diff=$(${git} -c core.quotePath=false diff-tree -r --no-renames ${record.commit} "$sha" --)`,
    `[ "$diff" = ${shellQuote(asLines(stagedDiff))} ]`,
    `printf %s "$sha" >${fileIn(location.records.path, OWN_COMMIT)}`,
    ...maps.filter(({ after }) => after !== "").map(({ file, after }) => `${printing(after)} 1<>${file}`),
    `printf %s "$sha" >${fileIn(location.state.path, STAMPED_COMMIT)}`,
  ];
  const line = `${announce({ files: record.files, ...stamp })}\n`;
  const body = steps.map((step) => `${step} || exit\n`).join("");
  location.state.write(STAMP_SCRIPT, `{\n${body}} 2>/dev/null\n${printing(line)} >&2 || :\n`);
}

const quoted = (file: string): string => shellQuote(shellPath(file));

/** As git prints a diff without `-z`. It would also quote an odd name, which then fails the comparison. */
const asLines = (diff: string): string => diff.replace(/\0([^\0]*)\0/g, "\t$1\n").slice(0, -1);

/** A command that prints the text with the sha, or as much of it as there is room for, in place of its digits. */
function printing(text: string): string {
  const digits = new RegExp(`${DIGIT}+`, "g");
  const format = text.replace(/[%\\]/g, "$&$&").replace(digits, ({ length }) => `%.${length}s`);
  return `printf -- ${shellQuote(format)}${' "$sha"'.repeat(text.match(digits)?.length ?? 0)}`;
}
