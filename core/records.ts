// What a clone cannot work out again: what the user has trusted, and what our installs replaced. It is kept apart from
// the cache, which is safe to delete.
import fs from "node:fs";
import path from "node:path";
import { attempt, rename } from "./files.ts";
import { StateFolder } from "./state.ts";

const RECORDS = "orchestration-records";
/** The records that version 0.1.0 kept in the cache's folder. */
const FORMER_RECORD =
  /^(?:initialised|trusted-configs|(?:approved|own)-commit|last-trusted.*|installed-.*|.*\.backup.*|hooks)$/;

/** The records in one of git's folders. If they still lie in its cache, they are brought over first. */
export function openRecords(gitDir: string, cache: StateFolder): StateFolder {
  const records = new StateFolder(gitDir, RECORDS);
  if (fs.existsSync(records.path)) return records;
  const former = cache.list().filter((name) => FORMER_RECORD.test(name));
  if (former.length === 0) return records;
  attempt(() => copyAtOnce(cache.path, former, records.path));
  // In a sandbox git's folder is read-only, and the records must still be heeded.
  return fs.existsSync(records.path) ? records : cache;
}

/** Copied and not moved: an older orch that also runs here would take a clone with no records for one that trusts all. */
function copyAtOnce(from: string, names: string[], to: string): void {
  const draft = `${to}.${process.pid}.tmp`;
  try {
    // The scripts in hooks/ are named by users' hooks, and `orch init` writes them again.
    const filter = (file: string) => path.dirname(file) !== path.join(from, "hooks") || file.endsWith(".json");
    for (const name of names) fs.cpSync(path.join(from, name), path.join(draft, name), { recursive: true, filter });
    rename(draft, to);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}
