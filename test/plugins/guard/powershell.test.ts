import fc from "fast-check";
import { expect, test } from "vitest";
import { powerShellAccesses } from "../../../engine/tool-calls/powershell/script.ts";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";

const described = (command) =>
  powerShellAccesses(command, "/r", "/root").map(({ does, place, searches = [], words = [], only = [] }) =>
    [does, place && `${place.cwd}:${place.path}`, ...words, ...searches.map((one) => one.pattern), ...only]
      .filter(Boolean)
      .join(" "),
  );

test.each([
  ["Get-Content src\\a.ts -TotalCount 5", ["look /r:src/a.ts"]],
  ["GC -Tail 5 -LiteralPath 'b c.ts', d.ts | Select-Object -First 3", ["look /r:b c.ts", "look /r:d.ts"]],
  ["Set-Location src; (type a.ts)[1..9]", ["look /r/src:a.ts"]],
  ["Select-String -Path .\\map.md -Pattern 'a\\.b' -Context 1,2", ["look /r:./map.md a\\.b"]],
  ["sls login map.md", ["look /r:map.md login"]],
  ["Get-Content map.md |\n  Select-String login", ["look /r:map.md login"]],
  ["Get-ChildItem src -Recurse -Filter *.ts | Select-String cart", ["look /r:src cart *.ts"]],
  ["gci -r *.cs", ["look /r:. *.cs"]],
  ["dir src\\*.ts | gc", ["look /r:src/*.ts"]],
  ['$f="a.ts"; $text = Get-Content "$env:CLAUDE_PROJECT_DIR\\$f"', ["look /r:/root/a.ts"]],
  ["if (Test-Path a.ts) { cat a.ts 2>&1 }", ["look /r:a.ts"]],
  ["& rg.exe -n 'a\\b' src\\lib", ["look /r:src/lib a\\b"]],
  ["orch.cmd find cart total", ["query find cart total"]],
  ["@'\ncat b.ts\n'@ | Set-Content -Path a.ts; echo x > c.ts", ["edit /r:a.ts", "edit /r:c.ts"]],
  ["ls src; gci -Recurse | Measure-Object; gci -Recurse -Directory; npm test | sls fail", []],
  ["git commit -m 'it''s; cat a.ts' # ; cat b.ts", []],
])("%s", (command, accesses) => {
  expect(described(command)).toEqual(accesses);
});

test("no command makes the reader throw", () => {
  const pieces = [..."'\"`$(){}|&;<>\\\n #=*,@", "gc ", "sls ", "-Path ", "cd ", "gci -r ", "$x"];
  const commands = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  const isRead = (command) => Array.isArray(powerShellAccesses(command, "/r", "/root"));
  fc.assert(fc.property(commands, isRead), { seed: 1, numRuns: 3000 });
});

test("PowerShell is gated and counted, and another server's query is not counted", () => {
  const agent = new Agent(initialisedRepo({ "src/cart.ts": "export function total() {}" }));
  const run = (command) => agent.call("PowerShell", { command });
  agent.prompt("fix the login bug");
  for (const server of ["pytorch-docs", "orchard", "k8s-orch"])
    agent.call(`mcp__${server}__find`, { words: ["login"] });
  expect(run("Get-Content src\\cart.ts")).toContain("Search the source or the maps");
  expect(run("Select-String login .orchestration\\symbols.md")).toBeUndefined();
  expect(run("Get-Content src\\cart.ts")).toBeUndefined();
});
