// The loop's world on this machine.
import { identify, isAlive } from "../../common/process.ts";
import type { World } from "../loop/world.ts";
import type { Team } from "../team.ts";
import { remoteRunner } from "../workers/home/runner.ts";
import { Chores } from "./chores.ts";
import { diffOfTask } from "./history.ts";
import type { Host } from "./host.ts";
import { tryMerge } from "./merging.ts";
import { notify } from "./notifier.ts";
import { advance, keepBranch } from "./run-branch.ts";
import { localRunner } from "./runner.ts";
import { branchOff } from "./worktrees.ts";

export function worldOf(host: Host, team: Team): World & { chores: Chores } {
  const { git, root, warn } = host;
  const chores = new Chores(warn);
  const local = localRunner(host);
  const remote = remoteRunner(host, team);
  return {
    runnerOf: (seat) => (team.isRemote(seat) ? remote : local),
    self: identify(process.pid) ?? null,
    isAlive,
    branches: {
      branchOff: (name, from) => branchOff(git, root, name, from),
      diff: (run, seat) => diffOfTask(git, run, { ...seat, folder: team.folderHere(seat) }),
      tryMerge: (run, source) => tryMerge(git, run, source),
      keepBranch: (branch, tip) => keepBranch(git, root, branch, tip),
      advance: (branch, commit) => advance(git, root, branch, commit),
    },
    chores,
    chore: async (kind, work) => chores.start(kind, work),
    async notify(notice, run) {
      const problem = await notify(notice, run);
      if (problem) warn(`notify: ${problem}`);
    },
  };
}
