import { expect, test } from "vitest";
import { note } from "../plugins/sessions/support.ts";
import { initialisedRepo } from "../support/repo.ts";
import { bash, inOrder, scriptedApi } from "./support/api.ts";
import { claude, connect } from "./support/client.ts";

const full = (reply) => ({ reply, tokens: 345_000 });
const write = (text) => bash(`orch handoff write <<'EOF'\n${text}\nEOF`);
const done = bash("orch step done");

test("a full session is held until it writes a valid note, and a fresh one walks on to the end", async () => {
  const repo = initialisedRepo({
    "package.json": JSON.stringify({ scripts: { test: "grep -q 42 answer.js || { echo WRONG_ANSWER; exit 1; }" } }),
    "orchestration.config.json": JSON.stringify({ options: { handoff: { enforce: true } } }),
    "answer.js": "export const answer = 0;",
  });
  repo.sh("orch install claude");
  const api = await scriptedApi(
    inOrder(
      bash("orch step start deliver --task 'Give the answer' && orch step done"),
      full(bash("orch step done --note 'One chunk: answer.js' && echo 'export const answer = 41;' > answer.js")),
      full("I would rather stop."),
      full(write("## Progress\nSome.")),
      full("May I stop now?"),
      full(write(note("The answer is nearly right."))),
      full("Handed over."),

      done,
      done,
      bash("echo 'export const answer = 42;' > answer.js && orch step done"),
      done,
      done,
      bash("git commit -qam 'Give the answer' && orch step done"),
    ),
  );
  connect(repo, api);

  expect((await claude(repo, "add the answer")).result).toBe("Handed over.");
  const asks = api.requests.map(({ text }) => text.split("past the handoff threshold").length - 1);
  expect(asks.slice(0, 3)).toEqual([0, 0, 1]);
  expect(asks[3]).toBeGreaterThan(asks[2]);
  expect(api.requests[4].result.text).toContain("lacks the headings Remaining, Questions, Blockers");
  expect(asks[5]).toBeGreaterThan(asks[4]);
  expect(api.requests[6].result.text).toContain("/clear");

  await claude(repo, "carry on");
  const [fresh, , failed] = api.requests.slice(7);
  expect(fresh.text).not.toContain("I would rather stop.");
  for (const part of ["The answer is nearly right.", "Branch: main", " M answer.js", "Step: implement", "One chunk"])
    expect(fresh.text).toContain(part);
  expect(failed.result.text).toMatch(/^WRONG_ANSWER\n\nStep: implement \(deliver, attempt 2\)/m);
  expect(repo.json("orch step show --json").state).toBe("done");
  expect(repo.sh("git log -1 --format=%s")).toBe("Give the answer");
  expect(api.compactions).toBe(0);
});
