import { count } from "orchestration-kit/kits";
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
export function describeUnread(kinds: Record<string, number>): string[] {
  const counts = Object.entries(kinds).map(([kind, files]) => `${files} ${kind}`);
  return counts.length > 0
    ? [`Not mapped, as no plugin reads them: ${counts.join(", ")}. \`orch plugin new\` starts one.`]
    : [];
}
