// Which build of ours a loop runs, since a loop may outlast an upgrade.
import { spawnSync } from "node:child_process";
import { packagePath, readPlainFile } from "orchestration-kit";
import { isAlive } from "../../common/process.ts";
import type { Run } from "../../store/team-records.ts";
import { ORCH_COMMAND } from "./host.ts";

/** The build that is on disk now, which need not be the one that this process loaded. */
export const installedBuild = (): string | undefined => readPlainFile(packagePath("dist", "build-id"));

export const hasOutdatedLoop = ({ loop }: Run): boolean => isAlive(loop) && loop?.build !== installedBuild();

/** Whether another build has taken this one's place, and is whole enough to open the store. */
export function isUpgraded(running: string | undefined, root: string): boolean {
  const installed = installedBuild();
  if (!installed || installed === running) return false;
  const [node, orch] = ORCH_COMMAND;
  return spawnSync(node, [orch, "team", "questions"], { cwd: root, stdio: "ignore" }).status === 0;
}
