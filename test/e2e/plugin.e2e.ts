import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { checkout, initialisedRepo } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";
import { bash, inOrder, scriptedApi, tool } from "./support/api.ts";
import { claude, client, connect } from "./support/client.ts";

const TASK = "fix the `total` shown in the Cart component";

test("the client's validator accepts the package as a plugin and as a marketplace", () => {
  const { env } = initialisedRepo({});
  for (const manifest of ["plugin.json", "marketplace.json"]) {
    const args = ["plugin", "validate", "--strict", `${checkout}/.claude-plugin/${manifest}`];
    expect(execFileSync(client, args, { env, cwd: env.HOME, encoding: "utf8" })).toContain("Validation passed");
  }
});

test("the plugin alone brings the code, the gate, the MCP server and the command", async () => {
  const repo = initialisedRepo(SAMPLE);
  const refs = "mcp__plugin_orch_orch__refs";
  const read = tool("Read", { file_path: repo.path("tasks/billing.py") });
  const api = await scriptedApi(inOrder(read, tool(refs, { targets: ["total"] }), read, bash("orch find charge")));
  connect(repo, api);
  repo.env.PATH = repo.env.PATH.replace(/^[^:]*:/, "");

  await claude(repo, TASK, refs, "--plugin-dir", checkout);
  const [first, refused, queried, allowed, found] = api.requests;
  expect(first.text).toContain("return items.length");
  expect(refused.result.text).toContain("Search the source or the maps before");
  expect(queried.result.text).toContain("ui/Cart.tsx:6");
  expect(allowed.result.text).toContain("return 'inBody'");
  expect(found.result.text).toContain("def charge(amount: int)");
});

test.each(["", "--global"])(
  "`install claude %s` registers the server, and the plugin's hooks give way",
  async (flag) => {
    const config = `import fs from "node:fs";
export default { plugins: [{ name: "count", apply(hooks) {
  hooks.prompt.tap("count", ({ project }) => fs.appendFileSync(project.root + "/prompts.log", "prompt"));
} }] };`;
    const repo = initialisedRepo({ ...SAMPLE, "orchestration.config.ts": config });
    repo.sh(`orch install claude ${flag}`);
    const api = await scriptedApi(inOrder(tool("mcp__orch__refs", { targets: ["total"] })));
    connect(repo, api);

    await claude(repo, TASK, "mcp__orch__refs", "--plugin-dir", checkout);
    expect(api.requests[1].result.text).toContain("ui/Cart.tsx:6");
    expect(repo.read("prompts.log")).toBe("prompt");
  },
);
