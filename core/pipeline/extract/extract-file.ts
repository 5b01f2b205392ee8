import type { Extraction, Skip } from "../../api/language.ts";
import type { Problem } from "../../api/map.ts";
import { type Entry, FreshEntry, type Part } from "../../cache/entry.ts";
import { messageOf } from "../../errors.ts";
import type { Host } from "../../host.ts";
import type { ActiveLanguage } from "../registries.ts";
import { decode } from "../snapshot/decode.ts";
import { normalise } from "./normalise.ts";
import { type Role, roleOf } from "./role.ts";
import { looksGenerated, reasonToSkip } from "./skip-rules.ts";

const MAX_PROBLEMS = 5;

export type Head = Skip | { language: string; generated: boolean; role?: Role; problems: Problem[] };

export interface Outcome {
  entry: Entry<Head>;
  /** A line for each plugin that threw. Such an outcome is not cached, since the cause may pass. */
  failures: string[];
}

export const skipped = (skip: string): Outcome => ({ entry: new FreshEntry({ skip }), failures: [] });

/** Runs one file through its language, the refinements and the `extract` taps. Never throws. */
export async function extractFile(host: Host, active: ActiveLanguage, path: string, bytes: Buffer): Promise<Outcome> {
  const { language, refinements } = active;
  const failed = (name: string, error: unknown) => `plugin "${name}" failed: ${messageOf(error)}`;
  try {
    const text = decode(bytes, language.encoding);
    const reason = reasonToSkip(text);
    if (reason) return skipped(reason);
    const first = await language.extract({ path, text });
    if (first && "skip" in first) return skipped(String(first.skip));

    let result = normalise(first);
    result.generated ??= looksGenerated(text);
    const failures: string[] = [];
    for (const { refinement, matches } of refinements) {
      if (!matches(path)) continue;
      try {
        const refined = await refinement.refine({ path, text, ast: first.ast, result });
        result = normalise({ ...result, ...refined });
      } catch (error) {
        failures.push(failed(refinement.name, error));
      }
    }

    const kept = new Map<string, Part>();
    const keep = (name: string, data: unknown) => void kept.set(`kept:${name}`, JSON.stringify(data ?? null));
    const keepBytes = (name: string, data: Uint8Array) => void kept.set(`bytes:${name}`, data);
    failures.push(...(await host.fire("extract", { path, text, result, keep, keepBytes })));
    return {
      entry: toEntry(normalise(result), language.name, roleOf(path, language.conventions), kept, failures),
      failures,
    };
  } catch (error) {
    const failure = failed(language.name, error);
    return { ...skipped(failure), failures: [failure] };
  }
}

function toEntry(
  result: Extraction,
  language: string,
  role: Role | undefined,
  kept: Map<string, Part>,
  failures: string[],
): Entry<Head> {
  const problems = [...failures.map((message) => ({ message })), ...(result.problems ?? []).slice(0, MAX_PROBLEMS)];
  const parts = new Map<string, Part>([
    ["symbols", JSON.stringify(result.symbols)],
    ["imports", JSON.stringify(result.imports ?? [])],
    ...kept,
  ]);
  if (result.data !== undefined) parts.set("data", JSON.stringify(result.data));
  return new FreshEntry(
    { language: result.language ?? language, generated: result.generated === true, role, problems },
    parts,
  );
}
