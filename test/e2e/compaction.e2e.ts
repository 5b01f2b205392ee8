import { expect, test } from "vitest";
import { initialisedRepo } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";
import { inOrder, scriptedApi } from "./support/api.ts";
import { CLIENTS, PROTOCOL, TASK, timesIn } from "./support/client-table.ts";

test.each(Object.entries(CLIENTS))(
  "%s has the protocol and the task's keywords back after a compaction",
  async (key, { installedAs: name = key, run, shell, earlierTurn }) => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(`orch install ${name}`);
    const echo = shell("echo");
    const api = await scriptedApi(
      inOrder(...(earlierTurn?.moves ?? [echo]), { reply: echo, tokens: 900_000 }, echo, echo),
    );

    let printed = await run(repo, api, TASK);
    if (earlierTurn) printed += await run(repo, api, "yes, continue", ...earlierTurn.flags);
    const { text } = api.requests.at(-1);
    // The code that came with the prompt is gone, which shows that the client did compact.
    expect(text, printed).not.toContain("return items.length");
    expect(timesIn(text, PROTOCOL)).toBe(1);
    expect(text).toContain("Keywords of the task: total, shown, cart, component");
  },
);
