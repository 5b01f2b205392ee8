import { UserError } from "orchestration-kit";
import type { Handoff } from "../store/records.ts";
import type { Store } from "../store/store.ts";

const HEADINGS = ["Progress", "Remaining", "Questions", "Blockers"];
const MAX_LENGTH = 100_000;

/** Bullets, numbers, emoji and emphasis. */
const DECORATION = "[^\\p{L}\\n]*";
const QUALIFIER = "(?:(?:open|current|work|known|unresolved|outstanding)[ \\t]+)?";

/** `## Name …`, `**Name …**`, `Name:` or the name alone, at the start of a line. */
function headingFor(name: string): RegExp {
  const title = `${QUALIFIER}${name}`;
  const forms = [
    `[ \\t]*#${DECORATION}${title}(?!\\p{L})`,
    `[-\\d.) \\t]*[*_]{2}${title}(?!\\p{L})[^*_\\n]*[*_]{2}`,
    `${DECORATION}${title}(?:[*_ \\t]*:|${DECORATION}$)`,
  ];
  return new RegExp(`^(?:${forms.join("|")})`, "imu");
}

export function checkNote(text: string): void {
  if (text.length > MAX_LENGTH) {
    const problem = `the note was not stored: it has ${text.length} characters, and the limit is ${MAX_LENGTH}.`;
    throw new UserError(problem, "Keep the details in a file, and name that file in the note.");
  }
  const missing = HEADINGS.filter((name) => !headingFor(name).test(text));
  if (missing.length > 0) {
    throw new UserError(
      `the note was not stored: it lacks the ${missing.length > 1 ? "headings" : "heading"} ${missing.join(", ")}.`,
      `Add ${missing.map((name) => `"## ${name}"`).join(", ")}, with "None" where there is nothing to say, and write it again.`,
    );
  }
  if (!/[\p{L}\p{N}]/u.test(HEADINGS.reduce((rest, name) => rest.replace(headingFor(name), ""), text))) {
    throw new UserError("the note was not stored: it has only headings.", "Say what is done and what is left.");
  }
}

/** It takes the place of any note by the same author that is still waiting. */
export function saveNote(store: Store, note: Pick<Handoff, "scope" | "text" | "session" | "writtenAt">): Handoff {
  checkNote(note.text);
  return store.transaction(() => {
    const saved = store.handoffs.add({ ...note, state: "waiting", client: null, tokens: null });
    replaceEarlier(store, saved);
    return saved;
  });
}

export function replaceEarlier(store: Store, { id, scope, session }: Handoff): void {
  for (const note of store.handoffs.all({ scope, session, state: "waiting" })) {
    if (note.id < id) store.handoffs.update(note, { state: "replaced" });
  }
}
