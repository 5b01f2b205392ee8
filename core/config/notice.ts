// Tells the user once that the config in the working tree is being held back.
import type { Location } from "../location.ts";
import type { Settings } from "./saved.ts";

/** What git or a command prints may have reached only an agent, so an agent's client shows the notice once as well. */
const PLACES = ["terminal", "client"] as const;

/** The notice, unless there is none or it has been given in this place already. */
export function takeNotice({ state }: Location, { heldBack }: Settings, place: (typeof PLACES)[number]) {
  if (!heldBack || state.read(`told-${place}`)?.toString() === heldBack) return undefined;
  state.write(`told-${place}`, heldBack);
  return heldBack;
}

export function forgetNotices({ state }: Location): void {
  for (const place of PLACES) if (state.read(`told-${place}`)) state.remove(`told-${place}`);
}
