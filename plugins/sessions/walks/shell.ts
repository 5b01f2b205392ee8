// Starts a shell command that can be ended with all that it started, and that does not outlive this process.
import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import path from "node:path";
import type { Readable } from "node:stream";

/**
 * A watcher waits on a pipe from us, and kills its process group when the pipe closes. That happens however we end,
 * even by SIGKILL, for which no handler of ours would run.
 */
const WATCHED = '({ read -r _ <&3; kill -s KILL 0; } >/dev/null 2>&1 &); exec /bin/sh -c "$1" 3<&-';

interface Shell {
  child: ChildProcess;
  /** Its standard output and its standard error. */
  streams: Readable[];
  end(): void;
}

export function startShell(command: string, cwd: string, env: NodeJS.ProcessEnv): Shell {
  const isWindows = process.platform === "win32";
  const child = isWindows
    ? spawn(command, { cwd, env, shell: true, stdio: ["ignore", "pipe", "pipe"] })
    : spawn("/bin/sh", ["-c", WATCHED, "sh", command], {
        cwd,
        env,
        detached: true,
        stdio: ["ignore", "pipe", "pipe", "pipe"],
      });
  const streams = [child.stdout, child.stderr].filter((stream) => stream !== null);
  return { child, streams, end: () => (isWindows ? endTree(child) : endGroup(child)) };
}

function endGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // The command and all that it started have already ended.
  }
}

function endTree({ pid, exitCode }: ChildProcess): void {
  // Once the shell has ended, its pid may be a stranger's.
  if (!pid || exitCode !== null) return;
  const taskkill = path.join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/pid", String(pid), "/t", "/f"]);
}
