// Ends a hook in time. A client throws away all that a hook said once its own timeout is up, and some then deny the call.
import fs from "node:fs";

/** From the start of the process. The shortest timeout that we register with any client is 10 s. */
const DEADLINE_MS = 6000;
const FINISH = "orchFinishHook";

/** A timer never fires while the main thread is busy. Only the inspector can run code in the midst of that. */
const WATCHER = `
const { Session } = require("node:inspector");
setTimeout(() => {
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: "${FINISH}()" });
  setInterval(() => {}, 1000);
}, require("node:worker_threads").workerData);`;

export interface Deadline {
  /** `finish` prints what there is to say, and the process then ends. It may interrupt any code, so it must not wait. */
  onPassing(finish: () => void): void;
  /** Also holds against code that never yields. That takes a thread, so it is asked for only before heavy work. */
  enforce(): void;
  cancel(): void;
}

export function hookDeadline(): Deadline {
  const timeLeft = () => DEADLINE_MS - process.uptime() * 1000;
  let finish: (() => void) | undefined;
  let isEnforced = false;
  let isCancelled = false;
  const pass = () => {
    if (isCancelled) return;
    try {
      finish?.();
    } finally {
      // Node would say there that it waits for a debugger, which is only the watcher.
      if (isEnforced) fs.closeSync(2);
      process.exit(0);
    }
  };
  const timer = setTimeout(pass, timeLeft());
  return {
    onPassing(given) {
      finish = given;
    },
    enforce() {
      if (isEnforced) return;
      isEnforced = true;
      Object.assign(globalThis, { [FINISH]: pass });
      const { Worker } = process.getBuiltinModule("node:worker_threads");
      const watcher = new Worker(WATCHER, { eval: true, workerData: timeLeft(), stdout: true, stderr: true });
      // A Node that was built without the inspector still has the timer.
      watcher.on("error", () => {}).unref();
    },
    cancel() {
      isCancelled = true;
      clearTimeout(timer);
    },
  };
}
