// Finds what home has not been told of a task. A worker that is restarted tells it all again, which does no harm.
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, readPlainFile } from "orchestration-kit";
import { commitOf } from "../../../common/changes.ts";
import type { Seat, Turn } from "../../../store/team-records.ts";
import { readPart, turnFile } from "../../host/output.ts";
import { verdictOnSilence } from "../../loop/tick.ts";
import { withoutAddress } from "../address.ts";
import { packOf, presentOf } from "../packs.ts";
import type { Assignment, Identity, Report, SeatCall, TurnNews } from "../protocol.ts";
import { recordsOf } from "../records.ts";
import type { Task } from "./task.ts";

/** A seat is waiting for the answer to a call, so those are looked for often. */
const POLL_MS = 200;
/** For all the rest. */
const SURVEY_MS = 2000;
const MAX_OUTPUT_BYTES = 1024 * 1024;

/** What home has of one turn. The texts are JSON. */
interface Sent {
  bytes: number;
  records: string;
  mail: string;
}

export class Reporter {
  readonly #task: Task;
  readonly #turns = new Map<number, Sent>();
  #folder: string | undefined;
  #tip: string | undefined;
  #lastCall = 0;

  constructor(task: Task) {
    this.#task = task;
  }

  /** Until the task ends here. */
  async run(identity: Identity, { landmarks, heartbeatMs }: Assignment, send: (report: Report) => Promise<void>) {
    const { host, ending } = this.#task;
    let sentAt = 0;
    let surveyedAt = 0;
    for (; !ending.signal.aborted; await sleep(POLL_MS)) {
      try {
        const isDue = Date.now() - sentAt >= heartbeatMs;
        if (!isDue && Date.now() - surveyedAt < SURVEY_MS && !this.#isUrgent()) continue;
        surveyedAt = Date.now();
        const report = await this.#gather();
        if (sentAt === 0) report.hello = { ...identity, has: await presentOf(host, landmarks) };
        if (!isDue && Object.keys(report).length === 0) continue;
        await send(report);
        sentAt = Date.now();
        this.#note(report);
      } catch (error) {
        // Most often home has taken the task back. If the fault lasts, the silence makes it do so.
        await sleep(SURVEY_MS * 2);
        if (!ending.signal.aborted) host.warn(`no report was sent: ${withoutAddress(messageOf(error))}`);
      }
    }
  }

  #isUrgent(): boolean {
    const task = this.#task;
    const isNewlyReady = !this.#folder && Boolean(task.seat()?.folder);
    const hasEnded = task.openTurns().some((turn) => !task.runner.isRunning(turn));
    return isNewlyReady || hasEnded || task.store.calls.after(this.#lastCall).length > 0;
  }

  /** Ends and calls are taken first, so that the report holds all that the seat did before them. */
  async #gather(): Promise<Report> {
    const task = this.#task;
    const { store, runner } = task;
    const open = task.openTurns();
    const ended = new Set<Turn>();
    for (const turn of open) {
      const reason = verdictOnSilence(turn, runner.peek(turn), Date.now());
      if (runner.isRunning(turn) && !reason) continue;
      await task.stopTurn(turn, reason);
      ended.add(turn);
    }
    const calls = store.calls.after(this.#lastCall).map(({ id, body }) => ({ id, ...(body as SeatCall) }));
    const { folder, branch } = task.seat() ?? {};
    const isNewlyReady = folder && folder !== this.#folder;
    const commits = folder && branch && (open.length > 0 || isNewlyReady) && (await this.#commits(branch));
    const turns = open
      .map((turn) => this.#newsOf(turn, ended.has(turn)))
      .filter((news) => Object.keys(news).length > 1);
    return {
      ...(isNewlyReady && { folder }),
      ...(commits && { commits }),
      ...(turns.length > 0 && { turns }),
      ...(calls.length > 0 && { calls }),
    };
  }

  async #commits(branch: string): Promise<Report["commits"]> {
    const { host, store } = this.#task;
    // A branch that has moved has a file, unless git has packed it. To read that saves a process at every survey.
    if (this.#tip && readPlainFile(path.join(host.commonDir, "refs", "heads", branch))?.trim() === this.#tip)
      return undefined;
    // A seat may rename its branch for a while. It cannot finish like that.
    const tip = await commitOf(host.git, host.root, `refs/heads/${branch}`).catch(() => this.#tip);
    if (!tip || tip === this.#tip) return undefined;
    const known = [this.#tip, store.runs.last()?.tip].flatMap((commit) => commit ?? []);
    return { tip, pack: await packOf(host, [tip], known) };
  }

  #newsOf(turn: Turn, hasEnded: boolean): TurnNews {
    const { host, store } = this.#task;
    const sent = this.#turns.get(turn.id);
    const offset = sent?.bytes ?? 0;
    const bytes = readPart(turnFile(host, turn), offset, MAX_OUTPUT_BYTES);
    const records = recordsOf(store, store.seats.last({ address: turn.seat }) as Seat);
    const given = store.mail.all({ to: turn.seat }).filter(({ state }) => state !== "unread");
    const mail = given.map(({ id, state, offers }) => ({ id, state, offers }));
    return {
      id: turn.id,
      ...(bytes.length > 0 && { output: { offset, data: bytes.toString("base64") } }),
      ...(JSON.stringify(records) !== sent?.records && { records }),
      ...(JSON.stringify(mail) !== sent?.mail && { mail }),
      ...(hasEnded && bytes.length < MAX_OUTPUT_BYTES && { end: { stopReason: store.turns.reload(turn).stopReason } }),
    };
  }

  /** Only once the database has the report. */
  #note({ folder, commits, calls, turns = [] }: Report): void {
    this.#folder = folder ?? this.#folder;
    this.#tip = commits?.tip ?? this.#tip;
    this.#lastCall = calls?.at(-1)?.id ?? this.#lastCall;
    for (const { id, output, records, mail, end } of turns) {
      const sent = this.#turns.get(id) ?? { bytes: 0, records: "", mail: "" };
      if (output) sent.bytes = output.offset + Buffer.byteLength(output.data, "base64");
      if (records) sent.records = JSON.stringify(records);
      if (mail) sent.mail = JSON.stringify(mail);
      this.#turns.set(id, sent);
      if (end) this.#close(id);
    }
  }

  #close(id: number): void {
    const { host, store, runner } = this.#task;
    const turn = store.turns.reload({ id });
    store.turns.update(turn, { outcome: host.launcher.report(turnFile(host, turn)).ending ?? "died" });
    runner.discard(turn);
    this.#turns.delete(id);
  }
}
