import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import Database from "libsql";
import { build } from "rolldown";
import { expect, test } from "vitest";
import { MIGRATIONS } from "../../../plugins/sessions/store/migrations.ts";
import { Store } from "../../../plugins/sessions/store/store.ts";
import { checkout, Folder, repoWith } from "../../support/repo.ts";
import { note } from "./support.ts";

const FILE = ".git/orchestration-sessions/store.db";
const taskNote = (text) => ({ task: "t", kind: "context", text, writtenAt: 0 });

test("eight writers that create the store at once, and are killed in mid-write, lose nothing acknowledged", async () => {
  const folder = new Folder().write({
    "package.json": "{}",
    "writer.ts": `import fs from "node:fs";
      import { Store } from ${JSON.stringify(path.join(checkout, "plugins/sessions/store/store.ts"))};
      const store = new Store("store.db");
      for (let count = 1; ; count++) {
        const text = process.pid + ":" + count;
        store.transaction(() => {
          store.taskNotes.add({ task: "first", kind: "", text, writtenAt: store.taskNotes.last()?.id ?? 0 });
          if (count === Number(process.argv[2])) process.kill(process.pid, "SIGKILL");
          store.taskNotes.add({ task: "second", kind: "", text, writtenAt: 0 });
        });
        fs.writeSync(1, text + "\\n");
      }`,
  });
  fs.symlinkSync(path.join(checkout, "node_modules"), folder.path("node_modules"));
  const tsconfig = path.join(checkout, "tsconfig.json");
  await build({ input: folder.path("writer.ts"), platform: "node", tsconfig, output: { file: folder.path("w.mjs") } });

  // Half die inside a transaction. The others are killed from outside, wherever they happen to be.
  const writers = [20, 25, 30, 35, 0, 0, 0, 0].map(async (diesAt) => {
    const child = spawn(process.execPath, ["w.mjs", String(diesAt)], { cwd: folder.root });
    let output = "";
    child.stdout.on("data", (text) => {
      output += text;
      if (!diesAt && output.split("\n").length > 30) child.kill("SIGKILL");
    });
    const [errors, [, signal]] = await Promise.all([child.stderr.toArray(), once(child, "close")]);
    expect([String(errors), signal]).toEqual(["", "SIGKILL"]);
    return output.trim().split("\n");
  });
  const acknowledged = (await Promise.all(writers)).flat();

  const { taskNotes } = new Store(folder.path("store.db"));
  const [first, second] = ["first", "second"].map((task) => taskNotes.all({ task }));
  expect(acknowledged.length).toBeGreaterThan(200);
  expect(second.map(({ text }) => text)).toEqual(expect.arrayContaining(acknowledged));
  expect(first.map(({ text }) => text)).toEqual(second.map(({ text }) => text));
  expect(first.filter(({ id, writtenAt }) => writtenAt !== id - 1)).toEqual([]);
});

test("text stays text, and a transaction that throws leaves nothing", () => {
  const store = new Store(new Folder().path("store.db"));
  store.taskNotes.add(taskNote("'); DROP TABLE walks; -- \0 ☃"));
  expect(() => store.transaction(() => store.taskNotes.add(taskNote("half")).missing.key)).toThrow(/reading 'key'/);
  expect(store.taskNotes.all().map(({ text }) => text)).toEqual(["'); DROP TABLE walks; -- \uFFFD ☃"]);
});

test("a migration keeps the data, and one that fails changes nothing", () => {
  const file = new Folder().path("store.db");
  new Store(file).taskNotes.add(taskNote("kept"));
  const added = "ALTER TABLE task_notes ADD COLUMN author TEXT DEFAULT 'nobody';";
  expect(() => new Store(file, [...MIGRATIONS, `${added} NONSENSE`])).toThrow(/NONSENSE/);
  expect(new Store(file, [...MIGRATIONS, added]).taskNotes.all()).toMatchObject([{ text: "kept", author: "nobody" }]);
});

test("the store outlives the cache and git clean, and a newer one is refused by name", () => {
  const repo = repoWith({ "a.ts": "" });
  repo.sh("orch handoff write && rm -rf .git/orchestration && git clean -xdff", note("Kept."));
  expect(repo.sh("orch handoff show")).toBe(note("Kept."));

  const database = new Database(repo.path(FILE));
  database.exec("PRAGMA user_version = 99");
  const { status, stderr } = repo.try("orch handoff write", note("Refused."));
  expect([status, stderr]).toEqual([1, expect.stringContaining(`${repo.path(FILE)} has format 99`)]);
  expect(database.prepare("SELECT text FROM handoffs").all()).toEqual([{ text: note("Kept.") }]);
});

test.each([1, 2, 3, 4])("a store of format %i still opens, and all of it can be read", (format) => {
  const fixture = fs.readFileSync(path.join(import.meta.dirname, `fixtures/format-${format}.db`));
  const repo = repoWith({ "a.ts": "" }).write({ [FILE]: fixture });
  expect(repo.sh("orch handoff show")).toBe(note("Half of the form."));
  expect(repo.sh("orch step done && orch step show")).toMatch(/Step: implement.*It is in auth\.ts\..*Support asked/s);
  expect(repo.json("orch team status --json").seats).toMatchObject([
    { address: "coordinator", state: "stopped" },
    { address: "supervisor", costUsd: 1.5 },
    { address: "login", step: "understand", branch: "orch/login" },
  ]);
  expect(repo.sh("orch team answer Q1 Argon2 && orch team inbox && orch team log spawn")).toMatch(
    /Answered Q1.*All is well\..*supervisor spawn: login/s,
  );
});

test("a store that was left in WAL mode leaves it once nobody else has it open, and keeps what was in the log", async () => {
  const repo = repoWith({ "a.ts": "" });
  repo.sh("orch notes add t first");
  const script = `const database = new (require("libsql"))(process.argv[1]);
    database.exec("PRAGMA journal_mode = WAL; UPDATE task_notes SET text = 'logged'");
    console.log("open");
    setInterval(() => database, 1000);`;
  const older = spawn(process.execPath, ["-e", script, repo.path(FILE)], { cwd: checkout });
  await once(older.stdout, "data");
  const isInWalMode = () => fs.readFileSync(repo.path(FILE))[18] === 2;
  const { status } = repo.try("orch notes add t second");
  const wasInWalMode = isInWalMode();
  older.kill("SIGKILL");
  await once(older, "exit");
  expect([status, wasInWalMode]).toEqual([0, true]);
  expect(repo.sh("orch notes show t")).toMatch(/logged.*second/s);
  expect([isInWalMode(), repo.has(`${FILE}-wal`)]).toEqual([false, false]);
});

test("where libsql has no build, Node's SQLite takes its place, or the error says which Node has one", () => {
  const repo = repoWith({ "arm.cjs": 'Object.defineProperty(process, "arch", { value: "riscv64" });' });
  repo.sh("orch notes add t first");
  const { stdout, stderr } = repo.try("export NODE_OPTIONS='-r ./arm.cjs'; orch notes add t second; orch notes show t");
  if (process.getBuiltinModule("node:sqlite")) expect(stdout).toMatch(/first.*second/s);
  else expect(stderr).toMatch(/libsql does not load.*Use Node 22/s);
});

test("a damaged store is reported, and left as it is", () => {
  const damaged = "not a database ".repeat(100);
  const repo = repoWith({ "a.ts": "" }).write({ [FILE]: damaged });
  expect(repo.try("orch handoff write", note("x")).stderr).toContain("store.db could not be opened");
  expect(repo.read(FILE)).toBe(damaged);
});

test("where nothing can be written, reads work, and a write names the cause", () => {
  const repo = repoWith({ "a.ts": "" });
  repo.sh(`orch handoff write && rm -f ${FILE}-shm`, note("Kept."));
  // Unlike a permission, this limit holds for root too, and unlike a full disk it needs no mount.
  expect(repo.sh("ulimit -f 0; orch handoff show")).toBe(note("Kept."));
  const { stderr } = repo.try("ulimit -f 0; orch handoff write", note("Refused."));
  expect(stderr).toContain("cannot be written, because this process has a limit on the size of files");
  expect(stderr).not.toContain("aside");
  expect(repo.sh("orch handoff show")).toBe(note("Kept."));
});

test("a note or a plan may have a byte order mark, and is refused if it is not UTF-8", () => {
  const repo = repoWith({ "a.ts": "" }).write({ "marked.md": `\uFEFF${note("Café.")}` });
  for (const encoding of ["latin1", "utf16le"]) {
    repo.write({ "other.md": Buffer.from(note("Café."), encoding) });
    for (const command of ["handoff write other.md", "handoff write < other.md", "team start other.md --dry-run"])
      expect(repo.try(`orch ${command}`).stderr, command).toContain("is not UTF-8 text");
  }
  expect(repo.sh("orch handoff write marked.md > /dev/null; orch handoff show")).toBe(note("Café."));
});
