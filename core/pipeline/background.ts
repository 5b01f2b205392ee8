import type { ChildProcess } from "node:child_process";
import { packagePath } from "../package.ts";

/** Brings the maps up to date in a process that outlives this one. It also clears what killed runs left. */
export function generateInBackground(root: string): ChildProcess {
  const args = [packagePath("dist", "bin", "orch.cjs"), "generate", "--trusted"];
  const { spawn } = process.getBuiltinModule("node:child_process");
  return spawn(process.execPath, args, { cwd: root, detached: true, stdio: "ignore", windowsHide: true });
}
