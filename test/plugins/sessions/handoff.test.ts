import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { checkNote } from "../../../plugins/sessions/handoff/note.ts";
import { hookScript } from "../../support/agent.ts";
import { connect } from "../../support/mcp.ts";
import { initialisedRepo } from "../../support/repo.ts";
import { note, Session } from "./support.ts";

const newRepo = (options) =>
  initialisedRepo({
    "a.ts": "export const a = 1;",
    ...(options && { "orchestration.config.json": JSON.stringify({ options: { handoff: options } }) }),
  });

test("a session is warned once, asked for its note, and told how to continue", () => {
  const session = new Session(newRepo());
  expect(session.at(290_000).ran()).toBe("");
  expect(session.at(310_000).ran()).toContain("hands over at 337k");
  expect(session.at(320_000).ran()).toBe("");
  expect(session.at(340_000).ran("ls", { agent_id: "helper" })).toBe("");
  expect(session.ran()).toContain("orch handoff write");
  expect(session.at(341_000).ran()).toBe("");
  expect(session.at(352_000).ran()).toContain("orch handoff write");
  expect(session.stop()).toBeUndefined();
  expect(session.writes(note("Half."))).toContain("/clear");
  expect(session.at(365_000).ran()).toBe("");

  session.start("compact");
  expect(session.at(390_000).ran()).toContain("orch handoff write");
});

test("the threshold stays below the compaction of a small model", () => {
  const session = new Session(newRepo(), { context_window: { context_window_size: 200_000 } });
  expect(session.at(155_000).ran()).toContain("threshold of 150k");
});

test("with enforce, only a valid note of its own, written lately, lets a session stop", () => {
  const repo = newRepo({ enforce: true, threshold: 100_000 });
  const [session, other] = [new Session(repo), new Session(repo)];
  session.at(20_000).writes(note("Too early."));
  expect(session.stop()).toBeUndefined();
  expect(session.at(101_000).stop()).toContain("orch handoff write");

  const refused = repo.try("orch handoff write", "## Progress\nSome. No blockers.\n## Questions\nNone");
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining("headings Remaining, Blockers.")]);
  expect(repo.try("orch handoff write", "Progress\nRemaining\nQuestions\nBlockers").stderr).toContain("only headings");
  other.at(101_000).writes(note("Another's."));
  expect(session.stop()).toContain("orch handoff write");

  repo.write({ "docs/note.md": note("Mine.") }).sh("cd docs && orch handoff write note.md");
  expect(session.stop()).toBeUndefined();
  expect(repo.sh("orch handoff show")).toBe(note("Mine."));
});

test.each([
  "# @",
  "###@:",
  "## 1. @",
  "## ✅ @ so far",
  "## Open @",
  "@\n---",
  "**@**",
  "- **@:** x",
  "2. @",
  "- @: x",
  "_@_\r",
])("%j is a heading of a note", (form) => {
  const noteWith = (...names) => names.map((name) => `${form.replace("@", name)}\nNo blockers here.`).join("\n");
  expect(() => checkNote(noteWith("Progress", "remaining", "QUESTIONS", "Blockers"))).not.toThrow();
  expect(() => checkNote(noteWith("Progress", "Remaining", "Questions"))).toThrow("the heading Blockers.");
});

test("the next fresh session of that worktree gets the note once, with the branch, the changes and the step", () => {
  const repo = newRepo();
  repo.sh("git switch -qc topic && git worktree add -q ../other && orch step start deliver --task 'the lockout'");
  repo.write({ "a.ts": "changed" });
  const author = new Session(repo);
  author.writes(note("First try."));
  author.writes(note("Second try."));

  repo.at("../other").sh("orch generate");
  expect(new Session(repo.at("../other")).start()).toBe("");
  for (const source of ["resume", "compact", "fork"]) expect(new Session(repo).start(source)).not.toContain("try.");
  const told = new Session(repo).start("clear");
  for (const part of [note("Second try."), "Branch: topic", " M a.ts", "Step: understand", "Task: the lockout"])
    expect(told).toContain(part);
  expect(new Session(repo).start()).toMatch(/^A walk is under way/);
});

test("a long note leaves room for the step, and says where the rest is", () => {
  const repo = newRepo();
  repo.sh(`orch step start deliver --task ${"t".repeat(9000)}`);
  repo.sh("orch handoff write", note(`${"x".repeat(20_000)} END`));
  const told = new Session(repo).start();
  expect(told).toContain("Then run: orch step done");
  expect(repo.sh(/orch handoff show --id \d+/.exec(told)[0])).toContain("END");
});

test("a note is kept for the client that wrote it while that client is open", async () => {
  const repo = newRepo();
  /** Another client: a process that runs one hook, and stays. */
  async function otherClientWrites(text) {
    repo.sh("orch handoff write", note(text));
    const call = { tool_name: "Bash", tool_input: { command: "orch handoff write" } };
    const input = JSON.stringify({ hook_event_name: "PostToolUse", session_id: text, cwd: repo.root, ...call });
    const script = 'node "$0" <<< "$1"; echo; exec sleep 600';
    const client = spawn("bash", ["-c", script, hookScript, input], { env: repo.env });
    onTestFinished(() => void client.kill());
    await once(client.stdout, "data");
    return client;
  }
  new Session(repo).writes(note("ours"));
  const other = await otherClientWrites("theirs");
  expect(new Session(repo).start("clear")).toContain(note("ours"));
  expect(new Session(repo).start("clear")).toMatch(/^A session that is still open .* orch handoff take$/);
  other.kill();
  await once(other, "exit");
  expect(new Session(repo).start()).toContain(note("theirs"));

  await otherClientWrites("wanted");
  expect(repo.sh("orch handoff take")).toContain(note("wanted"));
  expect(repo.try("orch handoff take").stderr).toContain("no note is waiting");
});

test("a user of the maps alone never loads libsql, and gets no store", () => {
  const repo = newRepo();
  const spy = `process.on("exit", () => /libsql/.test(Object.keys(require.cache)) && require("fs").writeFileSync("loaded", ""))`;
  repo.write({ "spy.cjs": spy }).env.NODE_OPTIONS = `--require ${repo.path("spy.cjs")}`;
  const session = new Session(repo).at(50_000);
  for (const act of [session.start, () => session.prompt("fix the bug"), session.ran, session.stop]) act();
  repo.sh("orch statusline && orch handoff show && orch notes show && orch step graph && orch status", "{}");
  expect([repo.has("loaded"), repo.has(".git/orchestration-sessions")]).toEqual([false, false]);

  repo.sh("orch handoff write", note("Now."));
  expect(repo.has("loaded")).toBe(true);
  repo.sh("rm loaded");
  session.ran();
  expect(repo.has("loaded")).toBe(false);
});

test("over MCP, one session documents a task and a fresh one takes it up", async () => {
  const repo = newRepo();
  const first = await connect(repo);
  await first.call("notes_add", { task: "Lockout", text: "Support must be able to unlock." });
  await first.call("notes_add", { task: "lockout", text: "See `rate-limit`; $(it) is unused.", kind: "research" });
  expect(await first.call("handoff_write")).toEqual({ isError: true, text: expect.stringContaining("Progress") });
  expect((await first.call("handoff_write", { text: note("Documented.") })).isError).toBe(false);

  const fresh = await connect(repo);
  expect((await fresh.call("handoff_show")).text).toBe(note("Documented."));
  expect((await fresh.call("notes_show")).text).toContain("lockout");
  const { text } = await fresh.call("step_start", { walk: "deliver", task: "lockout" });
  expect(text).toContain("context: Support must be able to unlock.");
  expect(text).toContain("research: See `rate-limit`; $(it) is unused.");
  expect((await fresh.call("step_done", { note: "Understood." })).text).toContain("Step: plan");
  expect(fresh.errors).toEqual([]);
});
