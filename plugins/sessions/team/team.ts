// One run, and the look-ups that everything else needs. Whatever changes a run does so inside a transaction.
import { UserError } from "orchestration-kit";
import { seatScope } from "../common/caller.ts";
import type { Handoff, WalkRecord } from "../store/records.ts";
import type { Store } from "../store/store.ts";
import type { Account, ByRole, Mail, Notice, Question, Role, Run, Seat, Turn } from "../store/team-records.ts";
import type { Placement, Worker } from "../store/worker-records.ts";

export const USER = "user";
/** The sender of what the loop itself has to say. */
export const ORCH = "orch";
export const COORDINATOR = "coordinator";
export const SUPERVISOR = "supervisor";
export const CHAT_OPENING = "The user has opened a chat with you.";
export const MINUTE = 60_000;

export class Team {
  readonly store: Store;
  readonly now: () => number;
  run: Run;

  constructor(store: Store, run: Run, now = Date.now) {
    this.store = store;
    this.run = run;
    this.now = now;
  }

  /** A transaction, in which `run` is current. */
  change<Result>(work: () => Result): Result {
    return this.store.transaction(() => {
      this.refresh();
      return work();
    });
  }

  refresh(): Run {
    this.run = this.store.runs.reload(this.run);
    return this.run;
  }

  /** Whether a later run has been started, after which no seat of this one wakes. */
  isReplaced(): boolean {
    return this.store.runs.last()?.id !== this.run.id;
  }

  seats(where: Partial<Seat> = {}): Seat[] {
    return this.store.seats.all({ run: this.run.id, ...where });
  }

  find(address: string): Seat | undefined {
    return this.seats({ address })[0];
  }

  seat(address: string): Seat {
    const seat = this.find(address);
    if (seat) return seat;
    const known = this.seats().map((each) => each.address);
    throw new UserError(`there is no seat "${address}".`, `Use one of: ${known.join(", ")}.`);
  }

  /** The seats above an address, nearest first, and then the user. */
  above(address: string): string[] {
    return address === USER ? [] : [this.seat(address).parent].flatMap((parent) => [parent, ...this.above(parent)]);
  }

  openTurns(where: Partial<Turn> = {}): Turn[] {
    return this.store.turns.all({ run: this.run.id, outcome: null, ...where });
  }

  mail(where: Partial<Mail>): Mail[] {
    return this.store.mail.all({ run: this.run.id, ...where });
  }

  questions(where: Partial<Question> = {}): Question[] {
    return this.store.questions.all({ run: this.run.id, ...where });
  }

  unanswered(): Question[] {
    return [...this.questions({ state: "open" }), ...this.questions({ state: "parked" })];
  }

  /** The unanswered questions that a seat waits on. */
  awaitedBy(address: string): Question[] {
    return this.unanswered().filter((question) => askersOf(question).includes(address));
  }

  /** The seats that are at work, or whose work is being merged. */
  active(where: Partial<Seat> = {}): Seat[] {
    return [...this.seats({ ...where, state: "open" }), ...this.seats({ ...where, state: "merging" })];
  }

  walkOf(seat: Seat): WalkRecord | undefined {
    return this.store.walks.last({ scope: seatScope(seat) });
  }

  /** The note of a session that is yet to be replaced. */
  waitingNote(seat: Seat): Handoff | undefined {
    return this.store.handoffs.last({ scope: seatScope(seat), state: "waiting" });
  }

  isHandingOver(seat: Seat): boolean {
    return this.waitingNote(seat) !== undefined;
  }

  /** The seats that it needs and that have not finished, or have not even been spawned. */
  unmetNeeds(seat: Seat): string[] {
    return seat.needs.filter((address) => this.find(address)?.state !== "finished");
  }

  /** Whether it has a branch and a walk of its own. */
  ownsTask({ role }: Seat): boolean {
    return role === "orchestrator" || (role === "supervisor" && this.run.levels === 3);
  }

  writesCode(seat: Seat): boolean {
    return !isLeader(seat) || this.ownsTask(seat);
  }

  /** Whether it works on a worker. */
  isRemote(seat: Seat): boolean {
    return Boolean(this.run.origin) && !isLeader(seat);
  }

  /** Its worktree, unless that is on a worker, whose paths mean nothing here. */
  folderHere(seat: Seat): string | null {
    return this.isRemote(seat) ? null : seat.folder;
  }

  /** Where a remote seat's task is, or is queued to be. */
  placementOf(seat: Seat): Placement | undefined {
    const placement = this.isRemote(seat) && this.store.placements.last({ run: seat.run, task: taskOf(seat) });
    return placement && isLive(placement) ? placement : undefined;
  }

  workerOf(seat: Seat): Worker | undefined {
    const id = this.placementOf(seat)?.worker;
    return id ? this.store.workers.reload({ id }) : undefined;
  }

  /** The login with which a seat works. A task that no worker has yet is held back by no limit. */
  accountOf(seat: Seat): Account {
    return this.isRemote(seat) ? (this.workerOf(seat) ?? { pausedUntil: 0, pauses: 0, outage: null }) : this.run;
  }

  notify(event: Notice["event"], text: string): void {
    this.store.notices.add({ run: this.run.id, event, text, sentAt: null });
  }

  log(by: string, kind: string, text: string): void {
    this.store.log.add({ run: this.run.id, at: this.now(), by, kind, text });
  }
}

export const isLeader = ({ role }: Seat): boolean => role === "coordinator" || role === "supervisor";

/** The address of the seat in whose worktree it works. */
export const taskOf = ({ role, parent, address }: Seat): string => (role === "implementer" ? parent : address);

export const isLive = ({ state }: Placement): boolean => state !== "dropped" && state !== "closed";

export const hasGivenUp = ({ state, report }: Seat): boolean => state === "failed" && report !== null;

export const isClosed = (seat: Seat): boolean =>
  seat.state === "finished" || seat.state === "cancelled" || hasGivenUp(seat);

export const askersOf = ({ from, others }: Question): string[] => [from, ...others];

export const forRole = (value: ByRole | undefined, role: Role): string | undefined =>
  typeof value === "object" ? value[role] : value;

export const dollars = (amount: number): string => `$${amount.toFixed(2)}`;
