// Opens the SQLite file, and tells a fault of the disk from a fault of the store.
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf, UserError } from "orchestration-kit";
import { codeOf, type Database, openDatabase } from "./driver.ts";

const BUSY_TIMEOUT_MS = 30_000;
/** SQLite says "disk I/O error" or "unable to open" for a full disk, a read-only one and a lack of permission alike. */
const DISK_CODES = /^(?:SQLITE_(?:FULL|IOERR|CANTOPEN|READONLY|PERM)|ENOSPC|EDQUOT|EROFS|EACCES|EPERM)/;
const CAUSES: Record<string, [problem: string, remedy: string]> = {
  ENOSPC: ["the disk is full", "Free some space"],
  EDQUOT: ["the disk is full, as far as your quota goes", "Free some space"],
  EFBIG: ["this process has a limit on the size of files", "Raise it with `ulimit -f`"],
  EROFS: ["the disk is read-only", "Make it writable"],
  EACCES: ["it is read-only for you: permission is denied", "Mend the permissions of its folder and the files there"],
};
/** More than SQLite needs for a small write. */
const PROBE_BYTES = 64 * 1024;

export interface Connection {
  database: Database;
  /** Why it is open only for reading. */
  unwritable?: UserError;
}

export function connect(file: string): Connection {
  try {
    return { database: openToWrite(file) };
  } catch (error) {
    const unwritable = diskError(file, error);
    if (unwritable && fs.existsSync(file)) return { database: openToRead(file), unwritable };
    throw unwritable ?? error;
  }
}

function openToWrite(file: string): Database {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  // SQLite would open it all the same, and fail only at the first write lock.
  if (fs.existsSync(file)) fs.accessSync(file, fs.constants.W_OK);
  const database = openDatabase(file);
  leaveWalMode(database);
  database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA synchronous = EXTRA`);
  return database;
}

/**
 * In WAL mode, libsql's SQLite can lose commits when a write races another connection's checkpoint, so the store uses a
 * rollback journal. Earlier releases left it in WAL mode, which can be undone only while nobody else has it open. Until
 * then this connection starts no checkpoint but the one at closing, which holds the whole file's lock.
 */
function leaveWalMode(database: Database): void {
  database.exec("PRAGMA wal_autocheckpoint = 0");
  try {
    database.exec("PRAGMA busy_timeout = 0; PRAGMA journal_mode = DELETE");
  } catch (error) {
    if (!/locked|busy/i.test(messageOf(error))) throw error;
  }
}

function openToRead(file: string): Database {
  try {
    const database = openDatabase(`${pathToFileURL(file)}?mode=ro`);
    database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; SELECT count(*) FROM sqlite_schema`);
    return database;
  } catch (error) {
    // A journal holds the undoing of a write that was cut off, without which the store is not whole.
    if (fs.existsSync(`${file}-journal`)) throw diskError(file, error) ?? error;
    return openWalToRead(file);
  }
}

/** In WAL mode, even a reader writes an index of the log beside the store. These settings keep that index in memory. */
function openWalToRead(file: string): Database {
  // `immutable` needs no file beside the store, but would overlook the writes that are still in the log.
  const hasLog = Boolean(fs.statSync(`${file}-wal`, { throwIfNoEntry: false })?.size);
  const withoutLocks = process.platform === "win32" ? "win32-none" : "unix-none";
  const database = openDatabase(`${pathToFileURL(file)}?${hasLog ? `mode=ro&vfs=${withoutLocks}` : "immutable=1"}`);
  database.exec("PRAGMA locking_mode = EXCLUSIVE");
  return database;
}

/** What to tell the user if the disk is to blame for an error. The store is then healthy, and must stay where it is. */
export function diskError(file: string, cause: unknown): UserError | undefined {
  const code = codeOf(cause);
  // libsql gives no code when it cannot open the file at all.
  if (!DISK_CODES.test(code) && !/unable to open/i.test(messageOf(cause))) return undefined;
  const known = CAUSES[code] ?? CAUSES[code === "SQLITE_FULL" ? "ENOSPC" : whyUnwritable(file)];
  const [problem, remedy] = known ?? [messageOf(cause), "Check the disk"];
  const advice = `${remedy}, and try again. Nothing that was stored is lost.`;
  return new UserError(`${file} cannot be written, because ${problem}.`, advice, { cause });
}

/** The system's own error code, which SQLite does not pass on. It is found by trying a write. */
function whyUnwritable(file: string): string {
  const probe = `${file}-probe-${process.pid}`;
  try {
    for (const part of [file, `${file}-wal`, `${file}-shm`].filter(fs.existsSync))
      fs.accessSync(part, fs.constants.W_OK);
    fs.writeFileSync(probe, Buffer.alloc(PROBE_BYTES));
    return "";
  } catch (error) {
    return codeOf(error);
  } finally {
    if (fs.existsSync(probe)) fs.unlinkSync(probe);
  }
}
