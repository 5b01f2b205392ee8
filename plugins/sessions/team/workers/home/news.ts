// Tells workers what changes at home during their turns: new mail, a seat's state, and that a turn is to end.
import { groupBy } from "orchestration-kit";
import type { Team } from "../../team.ts";
import type { News } from "../protocol.ts";
import { give } from "./placements.ts";

type Told = Pick<News, "state" | "stopReason"> & { lastMail: number };

const AT_START: Told = { state: "open", stopReason: null, lastMail: 0 };

/** A new loop tells it all again, which does no harm. */
export class NewsTeller {
  /** By open turn. */
  #told = new Map<number, Told>();

  tell(team: Team): void {
    const unread = groupBy(team.mail({ state: "unread" }), ({ to }) => to);
    const told = new Map<number, Told>();
    for (const { id, seat: address, stopReason } of team.openTurns().filter(({ worker }) => worker !== null)) {
      const before = this.#told.get(id) ?? AT_START;
      const seat = team.seat(address);
      const { state } = seat;
      const mail = (unread.get(address) ?? []).filter((each) => each.id > before.lastMail);
      if (mail.length > 0 || state !== before.state || stopReason !== before.stopReason) {
        team.change(() => {
          const placement = team.placementOf(seat);
          if (placement) give(team, placement, { kind: "news", turn: id, state, stopReason, mail });
        });
      }
      told.set(id, { state, stopReason, lastMail: mail.at(-1)?.id ?? before.lastMail });
    }
    this.#told = told;
  }
}
