// An origin for a team's repo, and workers in clones of it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { onTestFinished } from "vitest";
import { Folder } from "../../../support/repo.ts";

export const addOrigin = (repo) =>
  repo.sh("git clone -q --bare . ../origin.git && git remote add origin ../origin.git");

export class Worker extends Folder {
  /** It has its own copy of the environment. */
  constructor(repo, name) {
    repo.sh(`git clone -q ../origin.git ../${name} && cd ../${name} && orch init`);
    super(repo.at(`../${name}`).root, { ...repo.env });
    onTestFinished(() => {
      // First, or it would wait for a worker that is gone.
      repo.try("orch team stop");
      return this.stop();
    });
  }

  start(command = "orch team worker") {
    const log = `${this.root}.log`;
    const output = fs.openSync(log, "a");
    this.process = spawn("bash", ["-c", `exec ${command}`], {
      cwd: this.root,
      env: this.env,
      stdio: ["ignore", output, output],
    });
    fs.closeSync(output);
    this.exited = once(this.process, "exit").then(([code]) => code);
    return this;
  }

  /** What it has printed, over all its starts. */
  printed = () => fs.readFileSync(`${this.root}.log`, "utf8");

  async stop(signal = "SIGTERM") {
    this.process?.kill(signal);
    await this.exited;
  }
}
