// Keeps our personal files out of commits, by blocks of lines in git's info/exclude.
import path from "node:path";
import { realPath } from "../../../core/files.ts";
import type { Repo } from "../../../core/git/locate.ts";
import { tryGit } from "../../../core/git/pipe.ts";
import { asBytes, display, editBytes, isFile, readText } from "../../git/install/disk.ts";
import { save } from "./files.ts";
import type { Part } from "./setup.ts";
import { appendLines, cutLines } from "./text.ts";

/** All worktrees share the list, so a block names its worktree, unless that is the main one. */
const BLOCK =
  /^# orch install \([\w-]+(?<worktree>, .*)?\)\r?\n(?<rules>[\s\S]*?)^# end of orch install .*(?:\r?\n)?/gm;

const listOf = (repo: Repo): string => path.join(repo.commonDir, "info", "exclude");
const nameIn = (repo: Repo, file: string): string => display(realPath(repo.root), realPath(file));
const worktreeOf = (repo: Repo) => (repo.gitDir === repo.commonDir ? "" : asBytes(`, ${path.basename(repo.gitDir)}`));

/** Whether git may commit the part's file once we have installed it. */
export function isShared(repo: Repo, { file, isPersonal }: Part): boolean {
  const name = nameIn(repo, file);
  if (tryGit(repo.root, ["ls-files", "--", `:(literal)${name}`]).stdout.length > 0) return true;
  if (!isPersonal) return !isIgnored(repo, file) || isHiddenByUs(repo, file);
  // A `!` rule in a .gitignore outranks the list that `hide` writes.
  const { stdout } = tryGit(repo.root, ["check-ignore", "--verbose", "-z", "--stdin"], { input: name });
  const [source = "", , rule = ""] = stdout.toString().split("\0");
  return rule.startsWith("!") && !path.isAbsolute(source) && path.basename(source) === ".gitignore";
}

/** Git counts no tracked file as ignored. */
export const isIgnored = (repo: Repo, file: string): boolean =>
  tryGit(repo.root, ["check-ignore", "--quiet", "--", nameIn(repo, file)]).status !== 1;

export const isHiddenByUs = (repo: Repo, file: string): boolean =>
  blocksWith(readText(listOf(repo)), `/${nameIn(repo, file)}`).length > 0;

export function hide(repo: Repo, client: string, file: string): void {
  const rule = asBytes(`/${nameIn(repo, file)}`);
  const title = `orch install (${client}${worktreeOf(repo)})`;
  if (!isFile(listOf(repo))) save(listOf(repo), "");
  editBytes(listOf(repo), (text) => {
    const isListed = blocksWith(text, rule).some(({ worktree }) => worktree === worktreeOf(repo));
    return isListed ? text : appendLines(text, [`# ${title}`, rule, `# end of ${title}`]);
  });
}

/** A personal file stays hidden for as long as another worktree has one of that name. */
export function reveal(repo: Repo, { file, isPersonal }: Part): void {
  if (!isFile(listOf(repo))) return;
  const rule = asBytes(`/${nameIn(repo, file)}`);
  editBytes(listOf(repo), (text) =>
    blocksWith(text, rule)
      .filter(({ worktree }) => !isPersonal || worktree === worktreeOf(repo))
      .reduceRight((rest, { start, end, rules }) => {
        if (rules.length === 1) return cutLines(rest, start, end);
        const lines = rest.slice(start, end).split(/(?<=\n)/);
        return rest.slice(0, start) + lines.filter((line) => line.trimEnd() !== rule).join("") + rest.slice(end);
      }, text),
  );
}

function blocksWith(text: string, rule: string) {
  const blocks = [...text.matchAll(BLOCK)].map(({ 0: block, index, groups = {} }) => ({
    start: index,
    end: index + block.length,
    worktree: groups.worktree ?? "",
    rules: (groups.rules ?? "").trimEnd().split(/\r?\n/),
  }));
  return blocks.filter(({ rules }) => rules.includes(rule));
}
