import { expect, test } from "vitest";
import { initialisedRepo } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";
import { bash, inOrder, scriptedApi, tool } from "./support/api.ts";
import { claude, connect } from "./support/client.ts";

const PROTOCOL = "In this repo, a search of the source";

test("the workflow and the code reach the model, a grep opens the gate, and the protocol is back after a compaction", async () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh("orch install claude");
  const read = tool("Read", { file_path: repo.path("tasks/billing.py") });
  const api = await scriptedApi(
    inOrder(
      read,
      bash("grep -rn total .orchestration"),
      () => {
        repo.write({ "ui/tax.ts": "export const totalTax = 1;\n" });
        return bash("grep -in total .orchestration/compacted_source.md");
      },
      read,
      bash("git grep -l Left && false"),
      "Fixed.",
      bash("true"),
    ),
  );
  connect(repo, api);

  const { session_id } = await claude(repo, "fix the `total` shown in the Cart component");
  const [first, refused, missed, searched, allowed, assisted] = api.requests;
  expect(first.text).toContain(PROTOCOL);
  expect(first.text).toContain("Workflow: bugfix (react)");
  expect(first.text).toContain("return items.length");
  expect(refused.result).toEqual({
    isError: true,
    text: expect.stringContaining('Search the source or the maps before reading "tasks/billing.py"'),
  });
  expect(missed.result.text).toContain("Name the files");
  expect(searched.result.text).toContain("export function total(items: number[]): number");
  expect(searched.result.text).toContain("ui/tax.ts:1 export const totalTax");
  expect(allowed.result).toEqual({ isError: false, text: expect.stringContaining("return 'inBody'") });
  expect(assisted.text).toContain("public int Left() => 3;");

  await claude(repo, "/compact", "--resume", session_id);
  await claude(repo, "yes, continue", "--resume", session_id);
  expect(api.compactions).toBe(1);
  const [resumed, afterTool] = api.requests.slice(6);
  const sinceSummary = resumed.text.slice(resumed.text.indexOf("Work is under way."));
  for (const part of [PROTOCOL, "Workflow: bugfix (react)", "Keywords of the task: total, shown, cart"]) {
    expect(sinceSummary).toContain(part);
  }
  expect(afterTool.text).toContain("As before the compaction");
});

test("a subagent gets the protocol and the code for its task, and finds the gate as its parent left it", async () => {
  const repo = initialisedRepo(SAMPLE);
  repo.sh("orch install claude --global");
  const explore = tool("Agent", {
    description: "Look",
    prompt: "look at Stock.Left",
    subagent_type: "Explore",
    run_in_background: false,
  });
  const api = await scriptedApi(
    inOrder(explore, bash("orch find total"), explore, tool("Read", { file_path: repo.path("ui/prices.ts") })),
  );
  connect(repo, api);

  await claude(repo, "why is the total wrong?");
  const [, refused, , subagent, subagentRead] = api.requests;
  expect(refused.result.text).toContain("before sending an agent to explore");
  expect(subagent.text).not.toContain("why is the total wrong?");
  expect(subagent.text).toContain(PROTOCOL);
  expect(subagent.text).toContain("public int Left() => 3;");
  expect(subagentRead.result.text).toContain("return items.length");
});
