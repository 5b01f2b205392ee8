// Our hooks, among the user's, in settings of the shape that Claude Code, Codex and Gemini CLI share.
import { asObject } from "../json.ts";
import { entriesIn, type HookEntry, type HookGroup } from "../settings.ts";
import { type Dialect, isRecord, readJson, removeIn, setIn } from "./json-text.ts";
import { programOfLine } from "./program.ts";
import type { Part, Program } from "./setup.ts";

interface HooksOptions {
  file: string;
  dialect: Dialect;
  /** Our one group for each event. */
  groups(program: Program): Record<string, HookGroup>;
  /** Members of "hooks" that the client takes for options, and not for events. */
  options?: string[];
  /** `undefined` for an entry of the user's. */
  programOf?(entry: HookEntry | undefined): Program | undefined;
}

export function hooksPart({
  file,
  dialect,
  groups,
  options = [],
  programOf = (entry) => programOfLine(entry?.command),
}: HooksOptions): Part {
  const isOurs = (entry: HookEntry) => programOf(entry) !== undefined;
  const isAllOurs = (group: HookGroup) => entriesIn(group).length > 0 && entriesIn(group).every(isOurs);

  function read(text: string): Record<string, HookGroup[]> {
    const { hooks = {} } = readJson(text, dialect);
    const events = Object.entries(asObject(hooks)).filter(([name]) => !options.includes(name));
    if (isRecord(hooks) && events.every(([, list]) => Array.isArray(list)))
      return Object.fromEntries(events) as Record<string, HookGroup[]>;
    throw new Error('"hooks" must map events to lists');
  }

  /** A group of ours is replaced where it stands: Codex remembers the user's approvals by position. */
  function replaceGroups(original: string, event: string, present: HookGroup[], wanted: HookGroup | undefined): string {
    const own = wanted ? present.findIndex(isAllOurs) : -1;
    let text = wanted ? setIn(original, ["hooks", event, own < 0 ? present.length : own], wanted) : original;
    const outdated = present.flatMap((group, at) => {
      if (isAllOurs(group)) return at === own ? [] : [[at]];
      return entriesIn(group).flatMap((entry, inner) => (isOurs(entry) ? [[at, "hooks", inner]] : []));
    });
    // From the last, so that the indices of the others hold.
    for (const place of outdated.reverse()) text = removeIn(text, ["hooks", event, ...place]);
    return text;
  }

  function withGroups(text: string, wanted: Record<string, HookGroup>): string {
    const present = read(text);
    const events = Object.keys({ ...present, ...wanted });
    return events.reduce((edited, event) => replaceGroups(edited, event, present[event] ?? [], wanted[event]), text);
  }

  return {
    name: "hooks",
    file,
    add: (text, program) => withGroups(text, groups(program)),
    remove: (text) => withGroups(text, {}),
    programIn: (text) => Object.values(read(text)).flat().flatMap(entriesIn).map(programOf).find(Boolean),
  };
}
