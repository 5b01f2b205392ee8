import type { Project } from "orchestration-kit";
import { openStore, type Store } from "../store/store.ts";

/** One transaction on the caller's behalf. */
export function writeAs<Result>(project: Project, work: (store: Store) => Result): Result {
  const store = openStore(project);
  return store.transaction(() => work(store));
}

/** Whether the caller is a session whose seat has no more use for it. */
export function isRetired(_project: Project): boolean {
  return false;
}
