// A PostgreSQL server of the test's own, in a scratch folder.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { onPath } from "../../core/programs.ts";
import { tempFolder } from "./repo.ts";

/** Debian keeps the server's programs off PATH. */
const DEBIAN = "/usr/lib/postgresql";
const inDebian = fs.existsSync(DEBIAN)
  ? fs.readdirSync(DEBIAN).map((version) => `${DEBIAN}/${version}/bin/initdb`)
  : [];
const initdb = [...inDebian, ...onPath("initdb")].find((file) => fs.existsSync(file));

export const hasPostgres = initdb !== undefined;
export const PASSWORD = "s3cret-of-the-test";

/** It refuses to run as root. In a user namespace it is someone else, and still owns the scratch folder. */
const AS_USER = process.getuid() === 0 ? ["unshare", "--user", "--map-user=1", "--map-group=1"] : [];

export async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class Postgres {
  #data = path.join(tempFolder("postgres"), "data");
  #isUp = false;

  /** @param within The command that enters its network namespace, if it has one. It then listens on all of that. */
  constructor(port, within = []) {
    this.port = port;
    this.within = within;
    this.#run("initdb", "--username=orch", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C");
    fs.appendFileSync(path.join(this.#data, "pg_hba.conf"), "host all all samenet trust\n");
  }

  url = (database = "orch", host = "127.0.0.1") => `postgres://orch:${PASSWORD}@${host}:${this.port}/${database}`;

  start() {
    const options = `-p ${this.port} -h '${this.within.length > 0 ? "0.0.0.0" : "127.0.0.1"}' -k '' -c fsync=off`;
    this.#run("pg_ctl", "start", "--wait", `--log=${this.#data}/log`, `--options=${options}`);
    this.#isUp = true;
    return this;
  }

  /** With no clean shutdown, so its next start is a recovery. */
  kill() {
    if (this.#isUp) this.#run("pg_ctl", "stop", "--wait", "--mode=immediate");
    this.#isUp = false;
  }

  #run(program, ...args) {
    const file = path.join(path.dirname(fs.realpathSync(initdb)), program);
    const [command, ...words] = [...this.within, ...AS_USER, file, `--pgdata=${this.#data}`, ...args];
    execFileSync(command, words, { stdio: "pipe" });
  }
}
