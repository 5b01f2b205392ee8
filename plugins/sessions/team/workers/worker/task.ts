// A task's stay on this worker: its store, its sessions and its worktree.
import fs from "node:fs";
import path from "node:path";
import { changedFiles, commitOf, succeeds } from "../../../common/changes.ts";
import { STORE_FILE } from "../../../store/place.ts";
import { Store } from "../../../store/store.ts";
import type { Seat, Turn } from "../../../store/team-records.ts";
import type { Host } from "../../host/host.ts";
import { leftoversIn } from "../../host/leftovers.ts";
import { localRunner } from "../../host/runner.ts";
import { worktreeFor } from "../../host/worktrees.ts";
import type { Runner } from "../../loop/world.ts";
import { workerFolder } from "./identity.ts";

export const tasksFolder = (host: Host): string => path.join(workerFolder(host), "tasks");

export class Task {
  readonly host: Host;
  readonly store: Store;
  readonly runner: Runner;
  /** Aborted when the task is no longer this worker's. */
  readonly ending = new AbortController();
  /** Whether its workflow is running in this process. */
  isAttended = false;

  constructor(host: Host, placement: string) {
    this.host = { ...host, placement, folder: path.join(tasksFolder(host), placement) };
    this.store = new Store(path.join(this.host.folder, STORE_FILE));
    this.runner = localRunner(this.host);
  }

  /** The orchestrator, once the set-up has begun. Its branch and folder are this clone's. */
  seat(): Seat | undefined {
    return this.store.seats.last({ role: "orchestrator" });
  }

  /** A turn is open until home has been sent its end. */
  openTurns(): Turn[] {
    return this.store.turns.all({ outcome: null });
  }

  /** The slots that it fills. One that waits for an answer or a merge fills none, or it could block what it waits for. */
  load(): number {
    const last = this.store.turns.last();
    const isDue = !last || last.outcome === "rate-limited";
    return this.ending.signal.aborted ? 0 : Math.max(this.openTurns().length, isDue ? 1 : 0);
  }

  async stopTurn(turn: Turn, stopReason: Turn["stopReason"]): Promise<void> {
    // A session that had already died counts as a crash.
    if (this.runner.isRunning(turn)) this.store.turns.update(turn, { stopReason });
    await this.runner.end(turn);
  }

  async stopTurns(): Promise<void> {
    await Promise.all(this.openTurns().map((turn) => this.stopTurn(turn, "stopped")));
  }

  /** Removes the store, and all else that holds no work. Says what is kept. */
  async remove(): Promise<string> {
    const branch = this.seat()?.branch;
    const kept = branch ? await this.#clearAway(branch) : "";
    this.store.close();
    fs.rmSync(this.host.folder, { recursive: true, force: true });
    return kept;
  }

  async #clearAway(branch: string): Promise<string> {
    const { git, root } = this.host;
    // A set-up that failed has recorded no folder.
    const folder = worktreeFor(root, branch);
    if (!this.store.turns.last()) {
      // No session has been here, so it holds only what home sent and the set-up made.
      await succeeds(git.runIn(root, "worktree", "remove", "--force", folder));
      await succeeds(git.runIn(root, "branch", "--delete", "--force", branch));
      return "";
    }
    if (fs.existsSync(folder) && (await this.#holdsWork(folder, branch)))
      return `${folder} is kept, since it holds files that are nowhere else.`;
    await succeeds(git.runIn(root, "worktree", "remove", folder));
    return `Its commits stay on ${branch}.`;
  }

  /** Its branch stays in any case, so commits on that are safe. */
  async #holdsWork(folder: string, branch: string): Promise<boolean> {
    const { git, root } = this.host;
    const head = await commitOf(git, folder, "HEAD");
    if (!(await succeeds(git.runIn(root, "merge-base", "--is-ancestor", head, branch)))) return true;
    return (await changedFiles(git, folder)).length > 0 || (await leftoversIn(git, root, folder)).length > 0;
  }
}
