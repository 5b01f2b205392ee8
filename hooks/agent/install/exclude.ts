// Keeps the files that name this machine's paths out of commits.
import path from "node:path";
import { realPath } from "../../../core/files.ts";
import { isIgnored, runGit } from "../../../core/git/client.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { tryGit } from "../../../core/git/pipe.ts";
import { asBytes, display, editBytes, isFile } from "../../git/install/disk.ts";
import { save } from "./files.ts";
import type { Part, Program } from "./setup.ts";
import { MarkedBlock } from "./text.ts";

const nameIn = (repo: Repo, file: string): string => display(realPath(repo.root), realPath(file));

/** See `Part.audience`. */
export async function isPersonal(repo: Repo, { file, audience }: Part, isOurCreation: boolean): Promise<boolean> {
  const name = nameIn(repo, file);
  if (audience === "shared" || (await runGit(repo.root, ["ls-files", "--", `:(literal)${name}`]))) return false;
  if (isKeptByRepo(repo, name)) return false;
  return audience === "personal" || isOurCreation || isIgnored(repo.root, name);
}

/** A `!` rule in a .gitignore outranks the list that `exclude` writes. */
function isKeptByRepo(repo: Repo, name: string): boolean {
  const { stdout } = tryGit(repo.root, ["check-ignore", "--verbose", "-z", "--stdin"], { input: name });
  const [source = "", , rule = ""] = stdout.toString().split("\0");
  return rule.startsWith("!") && !path.isAbsolute(source) && path.basename(source) === ".gitignore";
}

/** Whether `git add` would take a file whose program works only on this machine. */
export function wouldCommitPath(repo: Repo, file: string, program: Program): boolean {
  if (!program.some((word) => path.isAbsolute(word))) return false;
  // Git counts no tracked file as ignored.
  return tryGit(repo.root, ["check-ignore", "--quiet", "--", nameIn(repo, file)]).status === 1;
}

/** Makes these the files that git overlooks for this install. */
export function exclude(repo: Repo, install: string, files: readonly string[]): void {
  // All worktrees share the list, and an uninstall in one must leave the others' lines.
  const label = asBytes(repo.gitDir === repo.commonDir ? install : `${install}, ${path.basename(repo.gitDir)}`);
  const block = new MarkedBlock(`# orch install (${label})`, `# end of orch install (${label})`);
  const lines = files.map((file) => asBytes(`/${nameIn(repo, file)}`));
  const list = path.join(repo.commonDir, "info", "exclude");
  if (!isFile(list) && lines.length > 0) save(list, "");
  if (isFile(list)) editBytes(list, (text) => (lines.length > 0 ? block.put(text, lines) : block.remove(text)));
}
