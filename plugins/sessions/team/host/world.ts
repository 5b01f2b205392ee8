// The loop's world on this machine.

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "orchestration-kit";
import { describeWorktree } from "../../common/changes.ts";
import { identify } from "../../common/process.ts";
import type { World } from "../loop/world.ts";
import { diffOfTask } from "./history.ts";
import { tryMerge } from "./merging.ts";
import { notify } from "./notifier.ts";
import { advance, keepBranch } from "./run-branch.ts";
import { type Host, localRunner } from "./runner.ts";
import { branchOff, prepareWorktree } from "./worktrees.ts";

const AFTER_ERROR_MS = 10_000;

interface Chores {
  /** Waits for a kind of chore that is under way. */
  settled(kind: string): Promise<void> | undefined;
  isBusy(): boolean;
}

export function worldOf(host: Host): World & Chores {
  const { git, root, warn } = host;
  const chores = new Map<string, Promise<void>>();
  return {
    runner: localRunner(host),
    self: identify(process.pid) ?? null,
    worktrees: {
      branchOff: (name, from) => branchOff(git, root, name, from),
      prepare: (branch, run) => prepareWorktree(git, branch, run),
      exists: fs.existsSync,
      describe: ({ folder }) => describeWorktree(git, folder ?? root),
      diff: (run, seat) => diffOfTask(git, run, seat),
      tryMerge: (run, source) => tryMerge(git, run, source),
      keepBranch: (branch, tip) => keepBranch(git, root, branch, tip),
      advance: (branch, commit) => advance(git, root, branch, commit),
    },
    async chore(kind, work) {
      if (chores.has(kind)) return;
      const attempt = work().catch(async (error) => {
        warn(`${kind}: ${messageOf(error)}`);
        await sleep(AFTER_ERROR_MS);
      });
      chores.set(
        kind,
        attempt.finally(() => chores.delete(kind)),
      );
    },
    settled: (kind) => chores.get(kind),
    isBusy: () => chores.size > 0,
    async notify(notice, run) {
      const problem = await notify(notice, run);
      if (problem) warn(`notify: ${problem}`);
    },
  };
}
