// DBOS, which only the loop and a worker ever load, and the names that they share in its database.
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, packagePath, UserError } from "orchestration-kit";
import { expectAddress, HOW_TO_GET_IN, HOW_TO_START, withoutAddress } from "./address.ts";

type Sdk = typeof import("@dbos-inc/dbos-sdk");
export type Dbos = Sdk["DBOS"];

/** The names of workflows. */
export const CLAIM = "claim";
export const TASK = "task";
export const FORK = "fork";
/** The name of a task's stream. */
export const REPORTS = "reports";

/** The same in every release, so that a worker of another version gets a task, and can refuse it by name. */
export const APPLICATION_VERSION = "1";
export const QUEUE_POLL_MS = 300;

/** What DBOS says of a workflow that is cancelled or deleted while it runs, which is how every task ends. */
const OF_ENDED_TASK = /cancelled|no longer owned|Workflow \S+ does not exist|violates foreign key/;

/** It is held until the connection closes. */
const TRY_LOCK = "SELECT pg_try_advisory_lock(hashtext('orch launch')) AS held";

interface Connection {
  query(sql: string): Promise<{ rows: { held: boolean }[] }>;
  release(): void;
}

/** Claims wait here, for any worker of one repo. */
export const repoQueue = (origin: string): string =>
  `repo-${createHash("sha256").update(origin).digest("hex").slice(0, 16)}`;

/** What one worker has claimed. DBOS recovers a workflow into its queue, so this brings it back to the same clone. */
export const workerQueue = (key: string): string => `worker-${key}`;

export const claimId = (placement: string): string => `${placement}-claim`;

export const isActive = (status: string | undefined): boolean => status === "PENDING" || status === "ENQUEUED";

/** The build puts it in one file, which is a twentieth of the size of its packages. */
const loadSdk = (): Sdk => createRequire(packagePath("package.json"))(packagePath("dist", "dbos.cjs"));
export const loadDbos = (): Dbos => loadSdk().DBOS;

/**
 * Creates the database and its tables if they are missing. From then on, DBOS itself waits out any outage.
 * @param queues Those from which this process takes work.
 */
export async function launch(executorID: string, queues: string[], warn: (message: string) => void): Promise<Dbos> {
  const systemDatabaseUrl = expectAddress();
  const dbos = loadDbos();
  // DBOS uses its driver in a way that the driver warns of, which is nothing that a user can mend.
  process.noDeprecation = true;
  const ignore = () => {};
  let warnedAt = 0;
  // An outage fails every query, again and again.
  const warnSeldom = (entry: unknown) => {
    if (Date.now() - warnedAt < 60_000 || !dbos.isInitialized() || OF_ENDED_TASK.test(messageOf(entry))) return;
    warnedAt = Date.now();
    warn(`database: ${withoutAddress(messageOf(entry))}`);
  };
  const logger = { debug: ignore, info: ignore, warn: warnSeldom, error: warnSeldom };
  dbos.setConfig({
    name: "orch",
    systemDatabaseUrl,
    systemDatabaseSchemaName: "orch",
    applicationVersion: APPLICATION_VERSION,
    executorID,
    listenQueues: queues,
    logger,
  });
  try {
    await launchInTurn(loadSdk(), { systemDatabaseUrl, logger });
    return dbos;
  } catch (error) {
    await dbos.shutdown().catch(ignore);
    // Only a server that is running gives these.
    const isRunning = /password|pg_hba|does not exist|permission denied|SSL/.test(messageOf(error));
    const remedy = isRunning ? HOW_TO_GET_IN : HOW_TO_START;
    // With no cause, which would show the address.
    throw new UserError(`the database could not be opened: ${withoutAddress(messageOf(error))}`, remedy);
  }
}

/** DBOS takes no lock to make its tables, and two machines that do so at once can leave a database that none can open. */
async function launchInTurn({ DBOS, DBOSClient }: Sdk, config: Parameters<Sdk["DBOSClient"]["create"]>[0]) {
  const client = await DBOSClient.create(config);
  // Its pool is private, and the only way to the driver in the bundle. If this cannot connect, the launch says why.
  const { pool } = (client as unknown as { systemDatabase: { pool: { connect(): Promise<Connection> } } })
    .systemDatabase;
  const connection = await pool.connect().catch(() => undefined);
  try {
    // A statement that waited for the lock would block the holder's `CREATE INDEX CONCURRENTLY`.
    while (connection && !(await connection.query(TRY_LOCK)).rows[0]?.held) await sleep(QUEUE_POLL_MS);
    await DBOS.launch();
  } finally {
    connection?.release();
    await client.destroy();
  }
}

export const launchAtHome = (warn: (message: string) => void): Promise<Dbos> => launch("home", [], warn);

/** Before anything is spent. */
export async function checkDatabase(): Promise<void> {
  await (await launchAtHome(() => {})).shutdown();
}
