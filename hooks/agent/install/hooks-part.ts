// Our hooks, among the user's, in settings that map each event to a list.
import { asObject, type JsonObject } from "../json.ts";
import { type Dialect, isRecord, type JsonPath, readJson, removeIn, setIn } from "./json-text.ts";
import { programOfLine } from "./program.ts";
import type { Part, Program } from "./setup.ts";

/** Our hook for one event. */
export interface Hook {
  matcher?: string;
  entry: JsonObject & { command: string };
}

interface HooksOptions {
  file: string;
  dialect: Dialect;
  /** By event. */
  hooks(program: Program): Record<string, Hook>;
  /** Set where a list holds entries, each with its matcher. By default it holds groups: `{ matcher, hooks }`. */
  isFlat?: boolean;
  /** Members of "hooks" that the client takes for options, and not for events. */
  options?: string[];
  /** `undefined` for a command of the user's. */
  programOf?(command: unknown): Program | undefined;
}

/** One of our entries, as it stands in an event's list. */
interface Found {
  entry: JsonObject;
  path: JsonPath;
  /** The item of the list that holds the matcher: the entry's group, or the entry itself. */
  item: JsonObject;
  itemPath: JsonPath;
  /** False if its group also holds a hook of the user's. */
  isAlone: boolean;
}

export const groupOf = ({ matcher, entry }: Hook) => ({ matcher, hooks: [entry] });

/** Our matcher, with the tools that the user has added to it. */
function widened(ours: string, present: unknown): string {
  if (typeof present !== "string") return ours;
  if (present === "*" || present.includes(ours)) return present;
  const added =
    /^[\w|]+/
      .exec(present.replace(/^\^\(/, ""))?.[0]
      .split("|")
      .filter((tool) => !ours.includes(tool)) ?? [];
  return ours === "*" ? ours : [ours, ...added].join("|");
}

/** Whether a command of the user's runs ours, as one does that sets a variable first. Ours would then run twice. */
const wraps = (list: unknown[], { entry }: Hook): boolean =>
  JSON.stringify(list).includes(JSON.stringify(entry.command.replace(/^exec /, "")).slice(1, -1));

export function hooksPart({
  file,
  dialect,
  hooks,
  isFlat,
  options = [],
  programOf = programOfLine,
}: HooksOptions): Part {
  function read(text: string): Record<string, unknown[]> {
    const { hooks: all = {} } = readJson(text, dialect);
    const events = Object.entries(asObject(all)).filter(([name]) => !options.includes(name));
    if (isRecord(all) && events.every(([, list]) => Array.isArray(list)))
      return Object.fromEntries(events) as Record<string, unknown[]>;
    throw new Error('"hooks" must map events to lists');
  }

  function oursIn(event: string, list: unknown[]): Found[] {
    return list.map(asObject).flatMap((item, at) => {
      const itemPath = ["hooks", event, at];
      const entries = isFlat ? [item] : Array.isArray(item.hooks) ? item.hooks.map(asObject) : [];
      const ours = entries.filter(({ command }) => programOf(command));
      return ours.map((entry) => {
        const path = isFlat ? itemPath : [...itemPath, "hooks", entries.indexOf(entry)];
        return { entry, path, item, itemPath, isAlone: ours.length === entries.length };
      });
    });
  }

  /**
   * An entry of ours is edited where it stands, since Codex remembers the user's approvals by position. Only its command
   * is ours: the user may have raised its timeout, widened its matcher or added a field.
   */
  function withHook(original: string, event: string, list: unknown[], wanted: Hook | undefined): string {
    const found = oursIn(event, list);
    // To change the matcher of a group that the user shares would change when the user's hook runs.
    const kept = wanted && found.find(({ isAlone, item }) => isAlone || item.matcher === wanted.matcher);
    let text = original;
    if (kept) {
      text = setIn(text, [...kept.path, "command"], wanted.entry.command);
      if (wanted.matcher) text = setIn(text, [...kept.itemPath, "matcher"], widened(wanted.matcher, kept.item.matcher));
    } else if (wanted && (found.length > 0 || !wraps(list, wanted))) {
      const entry = { ...wanted.entry, ...found[0]?.entry, command: wanted.entry.command };
      const item = isFlat ? { ...entry, matcher: wanted.matcher } : groupOf({ ...wanted, entry });
      text = setIn(text, ["hooks", event, list.length], item);
    }
    // From the last, so that the indices of the others hold.
    for (const { path, itemPath, item } of found.filter((one) => one !== kept).reverse())
      text = removeIn(text, isFlat || (item.hooks as unknown[]).length === 1 ? itemPath : path);
    return text;
  }

  function withHooks(text: string, wanted: Record<string, Hook>): string {
    const present = read(text);
    const events = Object.keys({ ...present, ...wanted });
    return events.reduce((edited, event) => withHook(edited, event, present[event] ?? [], wanted[event]), text);
  }

  return {
    name: "hooks",
    file,
    add: (text, program) => withHooks(text, hooks(program)),
    remove: (text) => withHooks(text, {}),
    programIn(text) {
      const [first] = Object.entries(read(text)).flatMap(([event, list]) => oursIn(event, list));
      return first && programOf(first.entry.command);
    },
  };
}
