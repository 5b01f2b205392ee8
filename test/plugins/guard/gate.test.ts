import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { Agent, injected } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";
import { SAMPLE } from "../../support/sample.ts";

const MAP = ".orchestration/compacted_source.md";
const TASK = "fix the rounding bug in the cart total";
const FILES = {
  ...SAMPLE,
  "README.md": "",
  "vite.config.ts": "",
  "ui/prices.test.ts": "",
  "lib.zig": "",
  "app/[id]/page.tsx": "",
};
const shared = initialisedRepo(FILES);

function task(guard?, prompt = TASK) {
  const config = `export default { options: { guard: ${guard} } };`;
  const agent = new Agent(guard ? initialisedRepo({ ...FILES, "orchestration.config.ts": config }) : shared);
  agent.prompt(prompt);
  const grep = (...patterns) => patterns.map((pattern) => agent.bash(`grep -iE '${pattern}' ${MAP}`));
  return Object.assign(agent, { grep, isOpen: () => !agent.read("tasks/billing.py") });
}

describe("a closed gate", () => {
  test.each([
    ["Read", { file_path: "app/[id]/page.tsx" }],
    ["Glob", { pattern: "*.py" }],
    ["Task", { subagent_type: "Explore" }],
    ["Bash", { command: "cd tasks && head *.py" }],
  ])("refuses %s %j", (tool, input) => {
    expect(task().call(tool, input)).toMatch(/^Search the source or the maps before/);
  });

  test.each([
    ...["README.md", "vite.config.ts", "ui/prices.test.ts", "lib.zig", MAP, "../other.ts"].map((file_path) => [
      "Read",
      { file_path },
    ]),
    ["Glob", { pattern: "**/*.md" }],
    ["Grep", { pattern: "x", glob: "*.{md,json}" }],
    ["Agent", { subagent_type: "general-purpose" }],
    ["Bash", { command: "rg -t md charge; find . -name '*.pyc' -delete; git grep charge | head" }],
  ])("lets through %s %j", (tool, input) => {
    expect(task().call(tool, input)).toBeUndefined();
  });

  test("lets through files that the user named, and that the session wrote", () => {
    const agent = task(undefined, "round the total in **prices.ts**, like Shop/Stock.cs(4,2).");
    expect([agent.read("ui/prices.ts"), agent.read("Shop/Stock.cs"), agent.isOpen()]).toEqual([
      undefined,
      undefined,
      false,
    ]);
    agent.call("Write", { file_path: shared.path("tasks/billing.py") });
    agent.bash("sed -i s/a/b/ ui/Cart.tsx");
    agent.prompt("now rename the coupon");
    expect([agent.isOpen(), agent.read("ui/Cart.tsx")]).toEqual([true, undefined]);
  });

  test("says what was tried and what is needed, with matching lines and a command that opens it", () => {
    const agent = task();
    agent.common.cwd = shared.path("ui");
    agent.bash(`grep -e Stock -e '.*' ../${MAP}`);
    const reason = agent.read("tasks/billing.py");
    expect(reason).toContain('Tried so far: "Stock", ".*" (too general).');
    expect(reason).toContain(
      "Still needed: 1 more distinct pattern, or 1 with a keyword of the task (rounding, cart, total).",
    );
    expect(reason).toContain("tasks/billing.py:1-2 def charge(amount: int) -> bool");
    expect(reason).toMatch(/^ui\/prices\.ts:2-4 export function total/m);
    const command = /^Run: (.*)/m.exec(reason)[1];
    expect(shared.at("ui").sh(command)).toContain("Cart");
    expect([agent.bash(command), agent.isOpen()]).toEqual([undefined, true]);
  });

  test("holds for a repo reached through a symlink", () => {
    fs.symlinkSync(shared.root, shared.path("../alias"));
    expect(task().read("../alias/tasks/billing.py")).toBeDefined();
  });
});

test.each([
  [undefined, ["TOTAL"], true],
  [undefined, ["bug"], false],
  [undefined, ["stock", "charge"], true],
  [undefined, ["stock", "^Stock.*"], false],
  [undefined, ["total|.", "ab", "\\w{3}"], false],
  ["{ minPatterns: 3, minKeywordMatches: Infinity }", ["total", "cart"], false],
  ["{ minKeywordMatches: 2, minPatterns: 9 }", ["total", "cart"], true],
  ["{ minPatternLength: 6 }", ["total"], false],
  ["{ requireHit: true }", ["rounding", "signatures only"], false],
  ["{ requireHit: true }", ["function.*total"], true],
  ['{ extraStopWords: ["Total"] }', ["total"], false],
  ['{ stopWords: ["cart"] }', ["the"], true],
  ['{ allow: ["tasks"] }', [], true],
  ['{ mode: "off" }', [], true],
])("with %s, after %j, open is %s", (guard, patterns, isOpen) => {
  const agent = task(guard);
  agent.grep(...patterns);
  expect(agent.isOpen()).toBe(isOpen);
});

test.each([
  ["Bash", { command: `cat ${MAP} | grep -i total | head` }],
  ["Bash", { command: "npx orch impact total --json" }],
  ["Bash", { command: "rg -uu total .orchestration" }],
  ["Grep", { pattern: "total", path: shared.path(".orchestration/symbols.md") }],
  ["mcp__orch__find", { words: ["total"] }],
  ["Grep", { pattern: "total" }],
  ["Grep", { pattern: "total", glob: "*.md,*.{ts,tsx}" }],
  ["Bash", { command: "git grep -n total && cat ui/prices.ts" }],
  ["Bash", { command: "grep -rn total .." }],
])("%s %j counts as a search", (tool, input) => {
  const agent = task();
  expect([agent.call(tool, input), agent.isOpen()]).toEqual([undefined, true]);
});

test("a command that searches, or opens a lead, may read more beside it", () => {
  const commands = [
    "git grep Left; cat tasks/billing.py",
    "cat ui/prices.ts tasks/billing.py",
    "cat README.md tasks/billing.py",
  ];
  expect(commands.map((command) => task().bash(command) === undefined)).toEqual([true, true, false]);
});

test("a recursive search of the maps' folder is answered with the files' names", () => {
  const agent = task();
  expect(agent.bash("grep -rn total .orchestration/")).toContain(`${MAP} .orchestration/depgraph.md`);
  expect(agent.isOpen()).toBe(false);
});

test("warn mode tells the agent once, and refuses nothing", () => {
  const agent = task('{ mode: "warn" }');
  const [first, second] = [1, 2].map(() =>
    agent.fire("PreToolUse", { tool_name: "Read", tool_input: { file_path: "tasks/billing.py" } }),
  );
  expect(injected(first)).toContain("Search the source or the maps");
  expect([first.hookSpecificOutput.permissionDecision, second]).toEqual([undefined, {}]);
});

test("maxDenials opens it for this task only", () => {
  const agent = task("{ maxDenials: 1 }");
  expect([agent.isOpen(), agent.isOpen()]).toEqual([false, true]);
  agent.prompt("add coupons");
  expect(agent.read("Shop/Stock.cs")).toMatch(/^Search the source or the maps/);
});

test.each([
  [undefined, true],
  ["{ allowHits: false }", false],
  ["{ strict: true }", false],
  ["{ strict: true, allowHits: true }", true],
])("with %s, a file that the prompt hook showed can be read at once: %s", (guard, isReadable) => {
  const agent = task(guard);
  expect([agent.read("ui/prices.ts") === undefined, agent.isOpen()]).toEqual([isReadable, false]);
});

test("a file whose type the shown code names can be read at once, and another import cannot", () => {
  const agent = new Agent(
    initialisedRepo({
      "eta.ts": `import type { Job } from "./models";\nimport { log } from "./log";\nexport function timeLeft(job: Job) {\n  return job.left;\n}\nlog();\n`,
      "models.ts": 'export * from "./job";\n',
      "job.ts": "export interface Job {\n  left: number;\n}\n",
      "log.ts": "export function log() {}\n",
    }),
  );
  expect(injected(agent.prompt("who calls timeLeft?"))).not.toContain("job.ts");
  expect(agent.read("job.ts")).toBeUndefined();
  expect(agent.read("log.ts")).toMatch(/^Search the source or the maps/);
});

describe.each([
  [undefined, true],
  ["{ strict: true }", false],
])("with %s, that no turn is wasted is %s", (guard, isSpared) => {
  const repo = task(guard).repo;
  const started = () => {
    const agent = new Agent(repo);
    agent.prompt(TASK);
    return agent;
  };

  test.each([
    ["a search whose hits are in the task's files", `grep items ${MAP}`],
    ["a keyword further down a pipeline", `grep '^tasks/' ${MAP} | grep rounding`],
    ["a query about a change", "orch impact --since HEAD"],
    ["an outline of the file", "orch outline tasks/billing.py"],
  ])("after %s", (_, command) => {
    const agent = started();
    agent.bash(command);
    expect(agent.read("tasks/billing.py") === undefined).toBe(isSpared);
  });

  test.each(["TODO", "inBody"])("in a search of the source for %s, which no map holds", (pattern) => {
    expect(started().call("Grep", { pattern }) === undefined).toBe(isSpared);
  });

  test("on a file that was read for an earlier task", () => {
    const agent = started();
    agent.bash(`grep total ${MAP}; cat tasks/billing.py`);
    agent.prompt("add coupons");
    expect(agent.read("tasks/billing.py") === undefined).toBe(isSpared);
    expect(agent.read("Shop/Stock.cs")).toBeDefined();
  });
});

test("where no word of the task is in the maps, a refusal still suggests something that answers and opens", () => {
  const agent = task(undefined, "hmm, zeppelins drift");
  const command = /^Run: (.*)/m.exec(agent.read("tasks/billing.py"))[1];
  expect(shared.sh(command)).toContain("charge");
  agent.bash(command);
  expect(agent.isOpen()).toBe(true);
});

test("only a new task from the user closes it", () => {
  const agent = task();
  agent.prompt("speed up the stock count", "turn-1");
  agent.grep("stock");
  agent.prompt("also mind the warehouse", "turn-1");
  agent.prompt("<cross-session-message from='x'>deploy staging</cross-session-message>", "turn-2");
  agent.prompt("and the invoices", "turn-2");
  agent.prompt("Yes, go ahead. Thanks!");
  expect(agent.isOpen()).toBe(true);
  agent.prompt("исправь корзину");
  expect(agent.read("app/[id]/page.tsx")).toContain("исправь, корзину");
});

test("a subagent starts from its parent's state, and then has its own", () => {
  const parent = task();
  const subagent = (agent_id) => new Agent(shared, { session_id: parent.common.session_id, agent_id });
  parent.grep("stock");
  const first = subagent("a1");
  expect(injected(first.fire("SubagentStart"))).toContain("a search of the source");
  first.bash(`grep charge ${MAP}`);
  expect([first.read("tasks/billing.py"), parent.isOpen()]).toEqual([undefined, false]);
  parent.prompt("add coupons");
  expect(first.read("Shop/Stock.cs")).toBeUndefined();
});

test("twenty hooks at once lose no pattern", async () => {
  const agent = task("{ minPatterns: 21 }");
  const search = (n) =>
    agent.fireAsync("PreToolUse", { tool_name: "Bash", tool_input: { command: `grep word${n}x ${MAP}` } });
  await Promise.all(Array.from({ length: 20 }, (_, n) => search(n)));
  expect(agent.read("tasks/billing.py")).toContain("Still needed: 1 more");
});

test("a map is brought up to date before it is searched, and with none the gate is open", () => {
  const agent = task("{}");
  agent.repo.write({ "new.py": "def just_written(): pass\n" });
  agent.grep("ab");
  expect(agent.repo.map()).toContain("just_written");
  fs.rmSync(agent.repo.path(MAP));
  expect(agent.isOpen()).toBe(true);
  agent.grep("ab");
  expect(agent.repo.has(MAP)).toBe(true);
});

test("a user's command counts as a search if it says so, over the shell and over MCP", () => {
  const config = `import { defineCommand } from "orchestration-kit";
const command = (name, searchesMaps) => defineCommand({ name, searchesMaps, description: "", run: () => 1, format: String });
const queries = ["owners of", "who-calls", "who_owns", "code_owners of"].map((name) => command(name, true));
export default { plugins: [...queries, command("lint", false)] };`;
  const repo = initialisedRepo({ "src/cart.ts": "export function total() {}\n", "orchestration.config.ts": config });
  const opens = (call) => {
    const agent = new Agent(repo);
    agent.prompt("fix the zeppelin");
    call(agent);
    return agent.read("src/cart.ts") === undefined;
  };
  expect(opens((agent) => agent.bash("orch lint zeppelin"))).toBe(false);
  expect(opens((agent) => agent.bash("orch owners of zeppelin"))).toBe(true);
  const tools = ["owners_of", "who-calls", "who_owns", "code_owners_of", "lint"];
  const opening = tools.filter((tool) => opens((agent) => agent.call(`mcp__orch__${tool}`, { name: "zeppelin" })));
  expect(opening).toEqual(["owners_of", "who-calls", "who_owns", "code_owners_of"]);
});

test("a file that holds a hit of a search may be read in the same turn, and no other", () => {
  const agent = new Agent(initialisedRepo({ ...FILES, "odd.py": "def odd():\n    return 'zeppelin'\n" }));
  agent.prompt(TASK);
  agent.call("Grep", { pattern: "zeppelin" });
  expect(agent.read("odd.py")).toBeUndefined();
  expect(agent.read("tasks/billing.py")).toMatch(/^Search/);
});

test.each([
  [undefined, true],
  ["{ allowHits: false }", false],
])("with %s, that a file named after a word of the task may be read is %s", (guard, isOpen) => {
  const agent = task(guard, "the page of a zeppelin drifts sideways whenever passengers wave");
  expect(agent.read("app/[id]/page.tsx") === undefined).toBe(isOpen);
  expect(agent.read("tasks/billing.py")).toMatch(/^Search/);
});

test("what a file imports may be read after it", () => {
  const files = { "zeppelin.ts": 'import "./gas";\n', "gas.ts": "export const a = 1;\n", "other.ts": "export {};\n" };
  const agent = new Agent(initialisedRepo(files));
  agent.prompt("fix the zeppelin, which drifts");
  expect(["gas.ts", "zeppelin.ts", "gas.ts", "other.ts"].map((file) => !agent.read(file))).toEqual([
    false,
    true,
    true,
    false,
  ]);
});

test.each([
  ["sed -n '/^def charge/,/^def /p'", true],
  ["sed -n '/./p'", false],
  ["sed -n 1,40p", false],
])("that %s is a search is %s", (command, isSearch) => {
  expect(task().bash(`${command} tasks/billing.py`) === undefined).toBe(isSearch);
});
