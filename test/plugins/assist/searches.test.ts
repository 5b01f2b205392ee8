import { expect, test } from "vitest";
import { Agent } from "../../support/agent.ts";
import { initialisedRepo } from "../../support/repo.ts";

const FILES = {
  "package.json": '{ "devDependencies": { "vitest": "3" } }',
  "src/round.ts": "export function roundCents(value: number) {\n  return HELPER_MARK(value);\n}\n",
  "src/cart.ts": `import { roundCents } from "./round";

export function applyVoucher(total: number) {
  const discount = total / 10;
  const password = "hunter2-Zx81kQ";
  return roundCents(total - discount + BODY_MARK);
}

export function emptyCart() {
  return UNRELATED_MARK;
}
`,
  "src/checkout.ts": 'import { applyVoucher } from "./cart";\nexport const pay = () => applyVoucher(5);\n',
  "test/cart.test.ts": `import { applyVoucher } from "../src/cart";

test("a voucher takes a tenth", () => {
  expect(applyVoucher(10)).toBe(TEST_MARK);
});
`,
  "issues/0042.md": "# Vouchers give the wrong reduction\n",
  "notes.md": "discount\n",
};
const TASK = "Vouchers give the wrong reduction. Fix it, with a test.";
const shared = initialisedRepo(FILES);

function working(repo = shared) {
  const agent = new Agent(repo);
  agent.prompt(TASK);
  return agent;
}

test("a request for a change gets the commands and the issue, and no guessed code", () => {
  const told = new Agent(shared).prompt(TASK);
  expect(told).toMatch(/vitest run test\/cart\.test\.ts.*issues\/0042\.md/s);
  expect(told).not.toMatch(/_MARK|^test\//m);
});

test("a search brings the whole function, its caller, its helper and a test, once", () => {
  const agent = working();
  const told = agent.run("git grep -n discount");
  expect(told.match(/[A-Z]+_MARK/g).sort()).toEqual(["BODY_MARK", "HELPER_MARK", "TEST_MARK"]);
  expect(told).toContain("src/checkout.ts:2");
  expect(told).not.toContain("hunter2");
  expect(agent.run("git grep -n 'discount ='")).toBe("");
});

test.each([
  "git grep -l discount | head -1",
  "git status --short; cd src && grep -rc DISCOUNT -i .",
  "grep -rnE 'nothing|disc[a-z]+' --include='*.ts' . | cut -c1-20",
  "git ls-files | xargs grep -n discount",
  "find src -name '*.ts' | xargs grep -l discount",
  "find . -name '*.ts' -exec grep -n discount {} +",
  "git grep -n discount -- src; git grep -n nothing",
])("%s brings it too", (command) => {
  expect(working().run(command)).toContain("BODY_MARK");
});

test("so does the client's own search tool", () => {
  expect(working().after("Grep", { pattern: "discount" })).toContain("BODY_MARK");
});

test.each(["git grep nowhere", "git grep discount -- '*.md'", "ls src", "git grep '(' -P", "git log --grep discount"])(
  "%s brings nothing",
  (command) => {
    expect(working().run(command)).toBe("");
  },
);

test("what the command itself printed is not sent again", () => {
  const command = "git grep -n discount; cat src/cart.ts";
  const told = working().run(command);
  expect(told.match(/[A-Z]+_MARK/g).sort()).toEqual(["HELPER_MARK", "TEST_MARK"]);
  const stdout = `${"x".repeat(3000)}\n${FILES["src/cart.ts"]}`;
  expect(working().after("Bash", { command }, { stdout, persistedOutputPath: "out.txt" })).toContain("BODY_MARK");
});

test("a later search brings the long function that it names, in a file that the agent has edited", () => {
  const body = Array.from({ length: 130 }, (_, at) => `  total += step${at}(total) * someLongFactor;`).join("\n");
  const repo = initialisedRepo({ ...FILES, "src/long.ts": `export function settle(total) {\n${body}\n}\n` });
  const agent = working(repo);
  agent.run("git grep -n discount");
  agent.run("echo 'export const added = 1;' >> src/long.ts");
  expect(agent.run("git grep -n 'function settle'").match(/step\d+/g)).toHaveLength(130);
});

test("nothing comes from a denied file, and the option switches it off", () => {
  const repo = initialisedRepo(FILES);
  repo.write({ ".claude/settings.local.json": '{ "permissions": { "deny": ["Read(src/round.ts)"] } }' });
  expect(
    working(repo)
      .run("git grep -l roundCents")
      .match(/(?:BODY|HELPER)_MARK/g),
  ).toEqual(["BODY_MARK"]);
  repo.write({ "orchestration.config.ts": "export default { options: { assist: { searches: false } } };" });
  expect(working(repo).run("git grep -n discount")).toBe("");
});

test("a command that reads source besides its search gets less", () => {
  const rates = Array.from({ length: 40 }, (_, n) => [
    `src/rate${n}.ts`,
    `export function rate${n}(amount: number) {\n${"  amount = amount * discount;\n".repeat(8)}}\n`,
  ]);
  const repo = initialisedRepo({ ...FILES, ...Object.fromEntries(rates) });
  const [alone, withRead] = ["", "; cat src/round.ts"].map((more) => working(repo).run(`git grep -l discount${more}`));
  expect(withRead).toContain("function");
  expect(withRead.length).toBeLessThan(0.7 * alone.length);
});

test("a file that the user saves meanwhile does not cost the first search its code", () => {
  const agent = working(initialisedRepo(FILES));
  agent.repo.sh("echo >> src/checkout.ts");
  expect(agent.run("git grep -n discount; which git")).toContain("BODY_MARK");
});

test.each([
  ["Add a timeout to the webhook delivery to Slack channels", true],
  ["The webhook delivery to Slack channels crashes on a timeout, fix it", false],
])("for %j, that a sibling comes to copy from is %s", (prompt, hasSibling) => {
  const filler = "  step();\n".repeat(12);
  const agent = new Agent(
    initialisedRepo({
      "senders/slack.ts":
        "// Webhook delivery to Slack channels.\nexport function send(slackWebhook) {\n  const timeout = slackChannels.webhookDelivery;\n  return slackWebhook.deliver(channels, timeout);\n}\n",
      "senders/mail.ts": `export function send(letter) {\n${filler}  return SIBLING_MARK(timeout);\n}\n`,
    }),
  );
  agent.prompt(prompt);
  expect(agent.run("git grep -liE 'slack|timeout'").includes("SIBLING_MARK")).toBe(hasSibling);
});
