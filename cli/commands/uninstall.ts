import { UserError } from "../../core/errors.ts";
import { locate } from "../../core/location.ts";
import { uninstallGitHooks } from "../../hooks/git/install/index.ts";
import { ownCommand } from "../own-command.ts";

export const uninstallGit = ownCommand({
  name: "uninstall git",
  description: "Remove the git hooks, and restore what was there",
  topic: "setup",
  summary: "Take orch out of git or of an agent, and restore what was there",
  async run() {
    const { root, repo } = locate(process.cwd());
    if (!repo) throw new UserError(`${root} is not in a git repo.`, "Run this in the repo where you ran `orch init`.");
    return { notes: await uninstallGitHooks(repo) };
  },
  format: ({ notes }) => notes.join("\n"),
});
