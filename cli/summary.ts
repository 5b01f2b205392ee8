import { count } from "orchestration-kit/kits";
import type { Settings } from "../core/config/saved.ts";
import { FOLDER } from "../core/location.ts";
import type { RunRecord } from "../core/pipeline/write/run-record.ts";

export interface Summary {
  commit: string | null;
  uncommitted: number;
  files: number;
  skipped: number;
  cycles: number;
  outputs: string[];
}

export function summarise({ commit, uncommitted, files, skipped, cycles, outputs }: RunRecord): Summary {
  return {
    commit,
    uncommitted,
    files,
    skipped,
    cycles,
    outputs: outputs.map((name) => `${FOLDER}/${name}`),
  };
}

/** `660 files at 1a2b3c4 +2 uncommitted` */
export function describeState({
  files,
  commit,
  uncommitted,
}: Pick<Summary, "files" | "commit" | "uncommitted">): string {
  const where = commit ? ` at ${commit.slice(0, 7)}${uncommitted > 0 ? ` +${uncommitted} uncommitted` : ""}` : "";
  return count(files, "file") + where;
}

/** One line, if there is source that no plugin reads. */
export function describeUnread(kinds: Record<string, number>, narrowedBy?: string): string[] {
  const line = (isBuiltIn: boolean, cause: string, remedy: string) => {
    const counts = Object.entries(kinds)
      .filter(([kind]) => (narrowedBy !== undefined && BUILT_IN_KINDS.test(kind)) === isBuiltIn)
      .map(([kind, files]) => `${files} ${kind}`);
    return counts.length > 0 ? [`Not mapped, as ${cause}: ${counts.join(", ")}. ${remedy}`] : [];
  };
  return [
    ...line(true, `the config's ${narrowedBy} leaves them out`, "Change that to map them."),
    ...line(false, "no plugin reads them", "`orch plugin new` starts one."),
  ];
}

const BUILT_IN_KINDS = /^\.(?:[cm]?[jt]sx?|vue|svelte|astro|pyi?|ipynb|cs|cshtml|razor|go|java|rs)$/;

/** The keys of a config that can keep a built-in language from its files, in words. */
export function narrowingOf({ presets, disable, include = [], exclude }: Settings): string | undefined {
  const keys = Object.entries({ presets, disable, include, exclude }).filter(([, values]) => values.length > 0);
  return keys.map(([key]) => `\`${key}\``).join(" or ") || undefined;
}
