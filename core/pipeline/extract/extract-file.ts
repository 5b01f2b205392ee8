import type { ExtractEvent } from "../../api/hooks.ts";
import type { Skip } from "../../api/language.ts";
import type { Problem } from "../../api/map.ts";
import { type Entry, FreshEntry, type Part } from "../../cache/entry.ts";
import type { Host } from "../../host.ts";
import type { ActiveLanguage } from "../registries.ts";
import { decode } from "../snapshot/decode.ts";
import { Crash, type CrashGuard } from "./crash-guard.ts";
import { FileReader, failureOf } from "./file-reader.ts";
import { normalise, withoutFaults } from "./normalise.ts";
import { type Role, roleOf } from "./role.ts";
import { reasonToSkip } from "./skip-rules.ts";

const MAX_PROBLEMS = 5;

/** The part of a file's cache entry that every run decodes. */
export type Head = (Skip | MappedHead) & {
  /** The identity of each language that had a part in the file, by name. */
  embedded?: Record<string, string>;
};

export interface MappedHead {
  language: string;
  generated: boolean;
  role?: Role;
  problems: Problem[];
}

export interface Outcome {
  entry: Entry<Head>;
  /** A line for each plugin that threw. Such an outcome is not cached, since the cause may pass. */
  failures: string[];
}

export const skipped = (skip: string): Outcome => ({ entry: new FreshEntry({ skip }), failures: [] });

/** Which languages a file embeds is known only after reading it, so its cache key cannot cover them. This does. */
export function isCurrent({ embedded }: Head, { peers }: ActiveLanguage): boolean {
  return !embedded || Object.entries(embedded).every(([name, identity]) => peers.get(name)?.identity === identity);
}

/** Runs one file through its language, the refinements and the `extract` taps. Never throws. */
export async function extractFile(
  host: Host,
  active: ActiveLanguage,
  path: string,
  bytes: Buffer,
  guard?: CrashGuard,
): Promise<Outcome> {
  try {
    const rehearse = guard?.enter(path, bytes) ?? (() => {});
    const text = decode(bytes, active.language.encoding);
    const reason = reasonToSkip(text, active.language.hasLongLines);
    if (reason) return skipped(reason);
    const reader = new FileReader(path, rehearse);
    const { failures, keep, keepBytes } = reader;
    const read = await reader.read(active, text);
    if ("skip" in read) return { entry: new FreshEntry({ ...read, embedded: embeddedIn(reader) }), failures };

    const event: ExtractEvent = { path, text, keep, keepBytes, result: read };
    failures.push(...(await host.fire("extract", event, (tap) => runAndNormalise(tap, event))));
    const { result } = event;
    // An import may name its language without a call of `embed`, as for `<script src="./a.ts">`.
    for (const { language } of result.imports ?? []) if (language) reader.enlist(active, language);
    return { entry: toEntry(event, active, reader), failures };
  } catch (error) {
    if (error instanceof Crash) return skipped(error.message);
    const failure = failureOf(active.language.name, error);
    return { ...skipped(failure), failures: [failure] };
  }
}

/** An output's tap renders what the taps before it left, where a raw line break would forge a line of the map. */
async function runAndNormalise(tap: () => Promise<unknown>, event: ExtractEvent): Promise<void> {
  try {
    await tap();
    normalise(event.result);
  } catch (error) {
    event.result = withoutFaults(event.result);
    throw error;
  }
}

function embeddedIn({ embedded }: FileReader): Head["embedded"] {
  if (embedded.size === 0) return undefined;
  return Object.fromEntries([...embedded.keys()].map(({ language, identity }) => [language.name, identity]));
}

function toEntry({ result, path, text }: ExtractEvent, { language }: ActiveLanguage, reader: FileReader): Entry<Head> {
  const parts = new Map<string, Part>([
    ["symbols", JSON.stringify(result.symbols)],
    ["imports", JSON.stringify(result.imports ?? [])],
    ...reader.kept,
  ]);
  if (result.data !== undefined) parts.set("data", JSON.stringify(result.data));
  for (const [guest, data] of reader.embedded) {
    if (data !== undefined) parts.set(`data:${guest.language.name}`, JSON.stringify(data));
  }
  const head: Head = {
    language: result.language ?? language.name,
    generated: result.generated === true,
    role: roleOf(path, text, language.conventions),
    problems: [...reader.failures.map((message) => ({ message })), ...(result.problems ?? []).slice(0, MAX_PROBLEMS)],
    embedded: embeddedIn(reader),
  };
  return new FreshEntry(head, parts);
}
