import { type Project, UserError } from "orchestration-kit";
import { existingStore, openStore, type Store } from "../store/store.ts";
import type { Seat } from "../store/team-records.ts";
import { type Caller, callerOf } from "./caller.ts";

/** One transaction on the caller's behalf. A session that no longer has its seat is refused. */
export function writeAs<Result>(project: Project, work: (store: Store) => Result): Result {
  const store = openStore(project);
  const caller = callerOf(project);
  return store.transaction(() => {
    if (caller) seatOf(store, caller);
    return work(store);
  });
}

export function seatOf(store: Store, caller: Caller): Seat {
  const seat = store.seats.last({ run: caller.run, address: caller.address });
  const problem = objection(store, caller, seat);
  if (seat && !problem) return seat;
  throw new UserError(`${problem}, so nothing was recorded.`, "End your turn, and do no more work.");
}

/** Whether the caller is a session whose seat has no more use for it. */
export function isRetired(project: Project): boolean {
  const store = existingStore(project);
  const caller = callerOf(project);
  if (!store || !caller) return false;
  return objection(store, caller, store.seats.last({ run: caller.run, address: caller.address })) !== undefined;
}

function objection(store: Store, { run, address, generation }: Caller, seat: Seat | undefined): string | undefined {
  if (!seat || store.runs.last()?.id !== run) return `${address} is not a seat of the current run`;
  if (seat.generation !== generation)
    return `generation ${generation} of ${address} has been superseded by generation ${seat.generation}`;
  return seat.state === "open" ? undefined : `the seat ${address} is ${seat.state}`;
}
