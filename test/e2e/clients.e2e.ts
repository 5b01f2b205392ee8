// What every client with hooks must show, each in its own words for the tools.
import { describe, expect, test } from "vitest";
import { initialisedRepo } from "../support/repo.ts";
import { SAMPLE } from "../support/sample.ts";
import { inOrder, scriptedApi } from "./support/api.ts";
import { CLIENTS, PROTOCOL, TASK, timesIn } from "./support/client-table.ts";

describe.each(Object.entries(CLIENTS))("%s", (key, client) => {
  const { installedAs: name = key, run, shell, read, query, isSandboxed = false, hasInstructions = false } = client;
  const { errorIn = (text) => text } = client;

  test("the code comes with the prompt, a read is refused until a search, and queries see the working tree", async () => {
    const repo = initialisedRepo(SAMPLE);
    repo.sh(`orch install ${name}`);
    const readBilling = read(repo.path("tasks/billing.py"));
    const api = await scriptedApi(
      inOrder(
        readBilling,
        () => {
          repo.write({ "ui/tax.ts": "export const totalTax = 1;\n" });
          return shell("grep -in total .orchestration/compacted_source.md");
        },
        readBilling,
        () => {
          repo.write({ "tasks/refund.py": "from tasks.billing import charge\ndef refund():\n    charge(-1)\n" });
          return shell("touch .git/written; orch refs charge");
        },
        query("outline", { paths: ["Shop/Stock.cs"] }),
        shell("git grep -l Left"),
      ),
    );

    const printed = await run(repo, api, TASK);
    expect(api.requests, printed).toHaveLength(7);
    const [first, refused, searched, allowed, inShell, overMcp, assisted] = api.requests;
    for (const part of [PROTOCOL, "Workflow: bugfix (react)", "return items.length"])
      expect(first.text).toContain(part);
    expect(first.text.includes("## Finding code")).toBe(hasInstructions);
    expect(errorIn(refused.result.text)).toContain('Search the source or the maps before reading "tasks/billing.py"');
    expect(refused.text).not.toContain("return 'inBody'");
    expect(searched.result.text).toContain("ui/tax.ts:1 export const totalTax");
    expect(allowed.result.text).toContain("return 'inBody'");
    expect(inShell.result.text).toContain("tasks/refund.py:3 in refund: charge(-1)");
    // Our cache is in .git, so the query answered without being able to write there.
    expect(repo.has(".git/written")).toBe(!isSandboxed);
    expect(overMcp.result.text).toContain("Left()");
    // Gemini CLI escapes the arrow.
    expect(assisted.text).toMatch(/public int Left\(\) =(?:>|&gt;) 3;/);
    // A later request holds the protocol too: the client did not drop it after the first.
    expect(timesIn(overMcp.text, PROTOCOL)).toBe(1);
  });

  test("committed settings run the copy that the repo depends on", async () => {
    const repo = initialisedRepo({ ...SAMPLE, ".gitignore": "!*\nnode_modules\n" });
    repo.dependOnPackage();
    repo.sh(`orch install ${name}`);
    expect(repo.sh("git grep --untracked -h orchestration-kit/")).toContain("orchestration-kit/cli");
    const api = await scriptedApi(inOrder(query("outline", { paths: ["Shop/Stock.cs"] })));

    const printed = await run(repo, api, TASK);
    expect(api.requests, printed).toHaveLength(2);
    expect(api.requests[0].text).toContain("return items.length");
    expect(api.requests[1].result.text).toContain("Left()");
  });

  test("installed for all repos, for this one and for Claude Code, each hook runs once, and an MCP query opens the gate", async () => {
    const config = `import fs from "node:fs";
export default { plugins: [{ name: "count", apply(hooks) {
  hooks.prompt.tap("count", ({ project }) => fs.appendFileSync(project.root + "/prompts.log", project.client.name + "\\n"));
} }] };`;
    const repo = initialisedRepo({ ...SAMPLE, "orchestration.config.ts": config });
    repo.sh(`orch install ${name} --global && orch install ${name} && orch install claude`);
    const readBilling = read(repo.path("tasks/billing.py"));
    const api = await scriptedApi(inOrder(readBilling, query("refs", { targets: ["total"] }), readBilling));

    const printed = await run(repo, api, TASK);
    expect(api.requests, printed).toHaveLength(4);
    const [, refused, , allowed] = api.requests;
    expect(repo.read("prompts.log")).toBe(`${name}\n`);
    expect(timesIn(refused.result.text, "Search the source or the maps before")).toBe(1);
    expect(allowed.result.text).toContain("return 'inBody'");
  });
});
