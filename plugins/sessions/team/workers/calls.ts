// A command's request to another machine. It is left in the store, where the loop or the worker finds and answers it.
import { setTimeout as sleep } from "node:timers/promises";
import { isUserError, messageOf, type Project, UserError } from "orchestration-kit";
import { callerOf } from "../../common/caller.ts";
import { openStore, type Store } from "../../store/store.ts";
import type { Call } from "../../store/worker-records.ts";
import type { SeatCall } from "./protocol.ts";

const POLL_MS = 50;
const HOME_PATIENCE_MS = 20_000;

/** @param unanswered What to throw if no answer has come in time. */
export async function callAndWait(store: Store, body: unknown, patienceMs: number, unanswered: UserError) {
  const call = store.transaction(() => store.calls.add({ state: "waiting", body, answer: null }));
  for (const end = Date.now() + patienceMs; !store.calls.reload(call).answer && Date.now() < end; )
    await sleep(POLL_MS);
  const { answer } = store.transaction(() => {
    const stored = store.calls.reload(call);
    return stored.answer ? stored : store.calls.update(stored, { state: "abandoned" });
  });
  if (!answer) throw unanswered;
  if ("problem" in answer) throw new UserError(answer.problem, answer.remedy);
  return answer.result;
}

/** A turn goes on while home is away, so a command does not wait for long. An act is carried out all the same. */
export function callHome(project: Project, call: Omit<SeatCall, "caller">): Promise<unknown> {
  const remedy =
    call.kind === "act"
      ? "This is kept, and is carried out when home is back, so do not repeat it. If it is refused then, you get mail. Go on as if it were done."
      : "Go on without it.";
  const unanswered = new UserError("the machine that runs the team is out of reach.", remedy);
  return callAndWait(openStore(project), { ...call, caller: callerOf(project) }, HOME_PATIENCE_MS, unanswered);
}

export const refusalFrom = (error: unknown): NonNullable<Call["answer"]> =>
  isUserError(error)
    ? { problem: error.problem, remedy: error.remedy }
    : { problem: messageOf(error), remedy: "Try again." };
