import fs from "node:fs";
import path from "node:path";
import { count } from "orchestration-kit/kits";
import { approveCommit } from "../../core/config/approvals.ts";
import { usualPolicy } from "../../core/config/configuration.ts";
import { ensureFolder } from "../../core/files.ts";
import { isIgnored } from "../../core/git/client.ts";
import { FOLDER, type Location, locate, plainFolder } from "../../core/location.ts";
import { openQuietly } from "../open.ts";
import { ownCommand } from "../own-command.ts";
import { describeState, type Summary, summarise } from "../summary.ts";

export const generate = ownCommand({
  name: "generate",
  description: "Bring the maps up to the working tree",
  topic: "maps",
  args: {
    dir: { type: "string", positional: true, description: "a repo, or any folder outside git (default: this one)" },
    trusted: { type: "boolean", description: "for scripts: approve no config code that arrived through git" },
  },
  examples: ["orch generate", "orch generate ~/Downloads/some-project"],
  run: async ({ dir, trusted }) =>
    generateIn(dir === undefined ? locate(process.cwd()) : await locateNamed(dir), { trusted }),
  format: describeGenerated,
});

/** A folder that its repo ignores, such as a dependency, is meant on its own. So is one outside git. */
async function locateNamed(dir: string): Promise<Location> {
  const location = locate(dir);
  const folder = fs.realpathSync.native(dir);
  if (location.root === folder) return location;
  return location.repo && !(await isIgnored(location.root, folder)) ? location : plainFolder(folder);
}

export async function generateIn(location: Location, { trusted = false } = {}): Promise<Summary & { root: string }> {
  // Outside git the cache lives in this folder, so it must be there first.
  if (!location.repo) ensureFolder(location.root, FOLDER);
  const pipeline = await (await openQuietly(location, trusted ? usualPolicy(location) : "run")).pipeline();
  const run = await pipeline.generate("worktree", { thorough: true });
  if (!trusted) approveCommit(location, run.commit);
  return { root: location.root, ...summarise(run) };
}

export function describeGenerated(summary: Summary & { root: string }): string {
  const skipped = summary.skipped > 0 ? ` Skipped ${count(summary.skipped, "file")}: \`orch status\` says why.` : "";
  const outputs = summary.outputs.map((file) => `  ${path.relative(process.cwd(), path.join(summary.root, file))}`);
  return [`Mapped ${describeState(summary)}.${skipped}`, ...outputs].join("\n");
}
