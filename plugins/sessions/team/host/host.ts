// This machine, and the command by which it runs this very `orch`.
import { type Git, type Launcher, packagePath } from "orchestration-kit";
import { installedNode } from "../../../../core/installed-node.ts";

export interface Host {
  git: Git;
  launcher: Launcher;
  root: string;
  commonDir: string;
  /** The store's folder. */
  folder: string;
  /** On a worker, where that store is one task's: the key of its placement. */
  placement?: string;
  warn(message: string): void;
}

export const ORCH_COMMAND = [installedNode(), packagePath("dist", "bin", "orch.cjs")] as const;
