import { expect, test } from "vitest";
import { runAgentHook } from "../../../hooks/agent/run.ts";
import { catalog } from "../../../presets/catalog.ts";
import { initialisedRepo } from "../../support/repo.ts";

/** The least that a client can be: its payload is the hook call, and its reply is the answer. */
const adapter = { client: { name: "plain" }, maxText: 20, parse: (payload) => payload, reply: (answer) => answer };

const CONFIG = `export default { plugins: [{ name: "mine", apply(hooks) {
  hooks.toolCall.tap("mine", ({ call, refuse }) => call.paths.forEach((file) => refuse(file)));
  hooks.stop.tap("mine", ({ session, say, hold }) => { say(session); hold("x".repeat(50)); });
} }] };`;

test("any client's events reach the plugins, and their answers come back joined and cut to its limit", async () => {
  const repo = initialisedRepo({ "orchestration.config.ts": CONFIG });
  async function run(event) {
    const sent = [];
    await runAgentHook(
      adapter,
      { event, session: "../s", cwd: repo.root },
      { catalog, send: (reply) => sent.push(reply) },
    );
    return sent[0];
  }
  const call = { kind: "edit", path: "a.ts", paths: ["a.ts", "b.ts"] };
  expect(await run({ name: "toolCall", call })).toEqual({ refusal: "a.ts\n\nb.ts" });
  expect(await run({ name: "stop" })).toEqual({ context: "___s", hold: "x".repeat(20) });

  repo.sh("rm .git/orchestration-records/initialised");
  expect(await run({ name: "stop" })).toBeUndefined();
});
