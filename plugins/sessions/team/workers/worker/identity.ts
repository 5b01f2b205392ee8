// Who a worker is. It keeps its key across restarts, and by that gets its tasks back.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { readPlainFile, UserError, writeAtomic } from "orchestration-kit";
import { identify, isAlive } from "../../../common/process.ts";
import type { ProcessId } from "../../../store/records.ts";
import type { Host } from "../../host/host.ts";

interface Saved {
  key: string;
  name: string;
  process?: ProcessId;
}

export const workerFolder = ({ commonDir }: Pick<Host, "commonDir">): string =>
  path.join(commonDir, "orchestration-worker");

/** A clone has one worker at a time. */
export function claimClone(host: Host): { key: string; name: string } {
  const file = path.join(workerFolder(host), "worker.json");
  const saved: Partial<Saved> = JSON.parse(readPlainFile(file) ?? "{}");
  if (isAlive(saved.process))
    throw new UserError(
      `a worker is already running here, as process ${saved.process?.pid}.`,
      "For more at once, start that one with --slots N.",
    );
  const name = `${os.hostname().split(".")[0]}:${path.basename(host.root)}`;
  // A copy of the clone, as in a machine's image, must not take the original's tasks.
  const key = (saved.name === name && saved.key) || randomUUID();
  fs.mkdirSync(workerFolder(host), { recursive: true, mode: 0o700 });
  writeAtomic(file, JSON.stringify({ key, name, process: identify(process.pid) }));
  return { key, name };
}
