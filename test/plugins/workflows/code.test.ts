import { expect, test } from "vitest";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";

const FILES = {
  "src/session.ts": "export function expireAt(now: number) {\n  return now + BODY_MARK;\n}\n",
  "src/login.ts": 'import { expireAt } from "./session";\nexport const login = () => expireAt(CALL_MARK);\n',
  "src/text.ts": "export function slugify(title: string) {\n  return SLUG_MARK;\n}\n",
  "test/other.test.ts": 'test("write tests for slugify", () => OTHER_MARK);\n',
  "README.md": "# Shop\n\n[![ci](badge.svg)](ci)\n\nIt sells honey.\n",
};
const TASK = "expireAt is wrong";
const shared = initialisedRepo(FILES);

test("a prompt brings the code and its uses once, and again after an edit or a compaction", () => {
  const repo = initialisedRepo(FILES);
  const agent = new Agent(repo);
  expect(agent.prompt(TASK)).toMatch(/^2 {3}return now \+ BODY_MARK;$.*^src\/login.ts:2 in login: .*CALL_MARK/ms);
  expect(agent.prompt("and expireAt should round down")).not.toContain("_MARK");
  repo.sh("sed -i s/BODY/EDITED/ src/session.ts");
  expect(agent.prompt(TASK)).toContain("EDITED_MARK");
  agent.start("compact");
  expect(agent.prompt(TASK)).toContain("EDITED_MARK");
});

test("it does not bring lines that the agent has read", () => {
  const agent = new Agent(shared);
  agent.fire("PostToolUse", { tool_name: "Read", tool_input: { file_path: shared.path("src/session.ts") } });
  expect(agent.prompt(TASK)).not.toContain("BODY_MARK");
});

test.each(["thanks, what is a good name for a cat?", "yes, continue", "open a pull request for the session work"])(
  "%s brings no code",
  (prompt) => {
    expect(new Agent(shared).prompt(prompt)).not.toContain("Code for this task");
  },
);

test("a request for tests leads to their subject, and a question about the project to an overview", () => {
  const forTests = new Agent(shared).prompt("Write tests for slugify");
  expect([forTests.includes("SLUG_MARK"), forTests.includes("OTHER_MARK")]).toEqual([true, false]);
  expect(new Agent(shared).prompt("what does this project do?")).toMatch(/Shop It sells honey.*Folders: src\/ 3/s);
});

test.each([
  ["deny", "Read(./src/session.ts)", ["BODY_MARK"]],
  ["deny", "Read(login.*)", ["CALL_MARK"]],
  ["ask", "Read(/src/**)", ["BODY_MARK", "CALL_MARK"]],
  ["deny", `Read(/${shared.root}/src)`, ["BODY_MARK", "CALL_MARK"]],
  ["deny", "Read", ["BODY_MARK", "CALL_MARK"]],
  ["deny", "Read(./docs/**)", []],
])("the rule %s %s withholds %j", (kind, rule, withheld) => {
  shared.write({ ".claude/settings.local.json": JSON.stringify({ permissions: { [kind]: [rule] } }) });
  const told = new Agent(shared).prompt("expireAt is wrong, and so is `login`");
  shared.sh("rm -r .claude");
  expect(["BODY_MARK", "CALL_MARK"].filter((mark) => !told.includes(mark))).toEqual(withheld);
});

test("a subagent's task gets its code, though the parent already has it", () => {
  const agent = new Agent(shared);
  agent.prompt(TASK);
  const tool_input = { description: "Look", prompt: "check expireAt" };
  const { updatedInput } = agent.fire("PreToolUse", { tool_name: "Agent", tool_input }).hookSpecificOutput;
  expect(updatedInput).toEqual({
    description: "Look",
    prompt: expect.stringMatching(/^check expireAt\n\n.*BODY_MARK/s),
  });
});

test("the option sets the budget or switches it off, and no budget passes the client's cap", () => {
  const body = Array.from({ length: 2000 }, (_, at) => `  step${at}(now);`).join("\n");
  const repo = initialisedRepo({ "a.ts": `export function expireAt(now) {\n${body}\n}\n` });
  const told = (context) => {
    repo.write({ "orchestration.config.ts": `export default { options: { workflows: { context: ${context} } } };` });
    return new Agent(repo).prompt(TASK);
  };
  const [off, small, huge] = [told(false), told(300), told(1e6)];
  expect(off).not.toContain("step0");
  expect(small.match(/step\d/g).length).toBeLessThan(40);
  expect(huge.match(/step\d/g).length).toBeGreaterThan(100);
  expect(huge).toMatch(/\n…\n\nAll uses of expireAt \(0 outside tests, 0 in tests\):\nNone.*$/);
});

test("a file that the brought text names may be read at once, with or without a line after it", () => {
  const page = 'import { slugify } from "../../src/text";\nexport const page = () => slugify("a");\n';
  const agent = new Agent(initialisedRepo({ ...FILES, "app/(shop)/page.ts": page }));
  expect(agent.prompt("what depends on src/text.ts?")).toContain("app/(shop)/page.ts {slugify}");
  expect(agent.read("app/(shop)/page.ts")).toBeUndefined();
  // The refusal's search is for no folder of the path in the prompt, which would match nearly everything.
  expect(agent.read("src/login.ts")).toContain("Run: grep -in text ");
});
