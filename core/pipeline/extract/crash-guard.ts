// Keeps a file that crashes native code from costing more than itself. No `catch` can stop such a crash, so the file is
// tried in another process first: when its language asks for that, or when an earlier run died while reading it.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { attempt, isRunning } from "../../files.ts";
import { packagePath } from "../../package.ts";
import type { StateFolder } from "../../state.ts";
import type { Rehearsal, ThreadSetup } from "./worker.ts";

const NOTES = "reading";
const FATAL_SIGNALS = ["SIGSEGV", "SIGBUS", "SIGILL", "SIGTRAP", "SIGABRT", "SIGFPE"];
/** Windows has no signals. A process that crashes there ends with a status from this one up. */
const WINDOWS_FAULT = 0xc0000000;

/** Its message is why the file is skipped. */
export class Crash extends Error {}

/** One for each thread that extracts. */
export class CrashGuard {
  readonly #setup: ThreadSetup;
  readonly #notes: StateFolder;
  readonly #name: string;
  readonly #descriptor: number | undefined;
  /** The file that each run which has died was reading, by the name of its note. */
  readonly #leftovers = new Map<string, string | undefined>();

  constructor(state: StateFolder, setup: ThreadSetup, thread = 0) {
    this.#setup = setup;
    this.#notes = state.child(NOTES);
    this.#name = `${process.pid}-${thread}`;
    for (const name of this.#notes.list()) {
      const isLeft = name === this.#name || !isRunning(Number.parseInt(name, 10));
      if (isLeft) this.#leftovers.set(name, this.#notes.read(name)?.toString().split("\0")[0]);
    }
    const note = path.join(this.#notes.path, this.#name);
    this.#descriptor = this.#notes.create() ? attempt(() => fs.openSync(note, "w")) : undefined;
  }

  /** Notes that this file is being read, and returns its `rehearse`. Both throw a `Crash` if it must not be. */
  enter(file: string, bytes: Buffer): () => void {
    let isSafe = false;
    const rehearse = () => {
      const fault = isSafe ? undefined : this.#faultOf(file, bytes);
      if (fault) throw new Crash(`it crashes the parser (${fault}), and is skipped until it changes`);
      isSafe = true;
    };
    // That run may only have been killed, so the note alone condemns no file.
    if ([...this.#leftovers.values()].includes(file)) rehearse();
    const descriptor = this.#descriptor;
    if (descriptor !== undefined) attempt(() => fs.writeSync(descriptor, `${file}\0`, 0));
    return rehearse;
  }

  /** Only a run that gets through drops the notes. Otherwise two crashing files would take turns for ever. */
  finish(): void {
    if (this.#descriptor !== undefined) fs.closeSync(this.#descriptor);
    const ours = this.#notes.list().filter((name) => name.startsWith(`${process.pid}-`));
    for (const name of [...this.#leftovers.keys(), ...ours])
      attempt(() => fs.unlinkSync(path.join(this.#notes.path, name)));
  }

  #faultOf(file: string, bytes: Buffer): string | undefined {
    const input = process.getBuiltinModule("node:v8").serialize({ ...this.#setup, file, bytes } satisfies Rehearsal);
    const { signal, status } = spawnSync(process.execPath, [extractWorker()], {
      input,
      stdio: ["pipe", "ignore", "ignore"],
      windowsHide: true,
    });
    if (signal && FATAL_SIGNALS.includes(signal)) return signal;
    return status !== null && status >= WINDOWS_FAULT ? `status 0x${status.toString(16)}` : undefined;
  }
}

export const extractWorker = (): string => packagePath("dist", "bin", "chunks", "extract-worker.cjs");
