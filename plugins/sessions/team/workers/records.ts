// Copies what a seat writes between home's store and a worker's. Each store gives its own ids, so rows are matched by
// when they were written.
import { seatScope } from "../../common/caller.ts";
import type { Store } from "../../store/store.ts";
import type { Table } from "../../store/table.ts";
import type { Seat } from "../../store/team-records.ts";
import type { SeatRecords } from "./protocol.ts";

export function recordsOf(store: Store, seat: Seat): SeatRecords {
  const scope = seatScope(seat);
  return { walks: store.walks.all({ scope }), handoffs: store.handoffs.all({ scope }), notes: store.taskNotes.all() };
}

export function copyRecords(store: Store, { walks, handoffs, notes }: SeatRecords): void {
  for (const walk of walks) copy(store.walks, walk, { scope: walk.scope, startedAt: walk.startedAt });
  for (const note of handoffs) copy(store.handoffs, note, { scope: note.scope, writtenAt: note.writtenAt });
  for (const note of notes)
    copy(store.taskNotes, note, { task: note.task, text: note.text, writtenAt: note.writtenAt });
}

function copy<Row extends { id: number }>(table: Table<Row>, { id: _, ...values }: Row, match: Partial<Row>): void {
  const stored = table.last(match);
  if (stored) table.update(stored, values as Partial<Row>);
  else table.add(values);
}
