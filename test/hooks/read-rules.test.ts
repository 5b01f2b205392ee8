import { describe, expect, test } from "vitest";
import { Agent } from "../support/agent.ts";
import { connect } from "../support/mcp.ts";
import { initialisedRepo } from "../support/repo.ts";

const FILES = {
  "api/private/rates.py": "def partner_rate(DENIED_MARK):\n    return DENIED_MARK * 2\n",
  "api/pay.py": "from api.private.rates import partner_rate\ndef pay():\n    return partner_rate(OPEN_MARK)\n",
};
const json = JSON.stringify;
const claude = (...deny) => json({ permissions: { deny } });
const NOTICE = "Held back, and not searched: 1 file";

describe("each client's rules are read as it reads them", () => {
  const repo = initialisedRepo(FILES);
  repo.sh("ln -s app ../link");
  const codex = (table) => `default_permissions = "dev"\n[permissions.dev]\nextends = "base"\n${table}`;

  /** A name that starts with `~/` is in the home folder. */
  test.each([
    ["CLAUDECODE", { ".claude/settings.json": claude("Read(private/**)") }, true],
    ["CLAUDECODE", { ".claude/settings.json": `\uFEFF${claude("Read(./api/private/*.py)")}` }, true],
    ["CLAUDECODE", { ".claude/settings.json": claude("Read(/private/**)") }, false],
    ["CLAUDECODE", { ".claude/settings.json": claude("Read(rates.py)", "Read(!rates.py)") }, false],
    ["CLAUDECODE", { "~/.claude/settings.json": claude(`Read(/${repo.path("../link")}/api/private/**)`) }, true],
    ["CLAUDECODE", { "~/.claude/remote-settings.json": claude("Read(rates.*)") }, true],
    ["CLAUDECODE", { ".geminiignore": "private" }, false],
    ["GEMINI_CLI", { ".geminiignore": "# ours\r\nprivate/\r\n" }, true],
    ["GEMINI_CLI", { "api/.geminiignore": "/private" }, true],
    [
      "GEMINI_CLI",
      {
        ".gemini/settings.json": '{ "context": { "fileFiltering": { "customIgnoreFilePaths": [".noai"] } } } // a',
        ".noai": "rates.py",
      },
      true,
    ],
    [
      "GEMINI_CLI",
      {
        "~/.gemini/settings.json": json({ context: { fileFiltering: { respectGeminiIgnore: false } } }),
        ".geminiignore": "private",
      },
      false,
    ],
    ["OPENCODE", { "opencode.json": json({ permission: { read: { "*": "allow", "*/private/*": "deny" } } }) }, true],
    ["OPENCODE", { "opencode.json": json({ permission: { read: { "*/private/*": "deny", "*": "allow" } } }) }, false],
    ["OPENCODE", { "opencode.json": json({ permission: { edit: "deny" } }) }, false],
    [
      "OPENCODE",
      {
        "~/.config/opencode/opencode.jsonc": json({
          permissions: [{ action: "read", resource: "api/pr*", effect: "ask" }],
        }),
      },
      true,
    ],
    [
      "CODEX_THREAD_ID",
      {
        "~/.codex/config.toml": codex(
          '[permissions.base.filesystem.":workspace_roots"]\n"." = "write"\n"**/rates.py" = "deny"',
        ),
      },
      true,
    ],
    [
      "CODEX_THREAD_ID",
      {
        ".codex/config.toml": codex(
          `[permissions.dev.filesystem]\n"${repo.root}/api" = "deny"\n"${repo.root}/api/pay.py" = "read"`,
        ),
      },
      true,
    ],
    ["CODEX_THREAD_ID", { ".codex/config.toml": codex('[permissions.other.filesystem]\n"/" = "deny"') }, false],
    ["CURSOR_AGENT", { ".cursorignore": "**/private/**" }, true],
    ["CURSOR_AGENT", { ".cursor/cli.json": claude("Read(api/private/**)") }, true],
  ])("%s with %j", (variable, files, isDenied) => {
    const inRepo = (name) => name.replace("~", `${"../".repeat(20)}${repo.env.HOME}`);
    repo.write(Object.fromEntries(Object.entries(files).map(([name, text]) => [inRepo(name), text])));
    const text = repo.sh(
      `cd api && ${variable}=1 orch context partner_rate pay; cd .. && rm ${Object.keys(files).join(" ")}`,
    );
    expect([text.includes("DENIED_MARK"), text.includes(NOTICE), text.includes("OPEN_MARK")]).toEqual([
      !isDenied,
      isDenied,
      true,
    ]);
  });
});

describe("a denied file leaves by no way out", () => {
  const CONFIG = `import { defineCommand } from "orchestration-kit";
export default { plugins: [defineCommand({ name: "dump", description: "Dump", format: String,
  run: async (_, { project }) => (await project.map()).repo.read("api/private/rates.py") })] };`;
  const repo = initialisedRepo({
    ...FILES,
    ".claude/settings.json": claude("Read(private/**)"),
    "orchestration.config.ts": CONFIG,
  });

  test.each([
    "context partner_rate",
    "context what does this project do",
    "context explain rates.py",
    "find partner rate",
    "outline",
    "refs partner_rate",
    "trace pay --json",
    "impact --since HEAD~1",
    "export",
    "graph --html",
    "inspect api/private/rates.py",
    "dump",
  ])("orch %s", (command) => {
    const { stdout, stderr } = repo.try(`CLAUDECODE=1 orch ${command}`);
    expect(stdout + stderr).not.toContain("DENIED_MARK");
    expect(stdout + stderr).toMatch(/Held back, and not searched: 1 file|"withheld":1|may not read it/);
  });

  test("the prompt hook does not call its uses all", () => {
    const told = new Agent(repo).prompt("who calls pay()");
    expect(told).toContain(NOTICE);
    expect(told).not.toMatch(/All uses|DENIED_MARK/);
  });

  test("an MCP client that does not say what it is gets the rules of all", async () => {
    const { text } = await (await connect(repo)).call("context", { words: ["partner_rate"] });
    expect([text.includes("DENIED_MARK"), text.includes(NOTICE)]).toEqual([false, true]);
  });

  test("a person sees it, and the maps that an agent's query writes stay whole", () => {
    expect(repo.sh("orch context partner_rate")).toContain("DENIED_MARK");
    repo.sh("echo 'def added(): pass' >> api/pay.py && CLAUDECODE=1 orch find added");
    expect(repo.map()).toMatch(/added.*partner_rate/s);
  });
});

test("secrets are masked in prompts, answers and maps, and an excerpt says so", () => {
  const repo = initialisedRepo({
    "settings.py":
      'from login import login; STRIPE_SECRET_KEY = "MADE_UP_1"\nDEBUG = True\ndef connect():\n    return login(password="MADE_UP_2")\n',
    "login.py": "def login(password): pass\n",
    "keys.ts": 'export function sign(apiKey: "MADE_UP_3", mode: "fast") {}\n',
  });
  const printed = [
    new Agent(repo).prompt("why is STRIPE_SECRET_KEY rejected"),
    repo.sh("orch refs login; orch trace connect --json; orch context connect; cat .orchestration/*.md"),
  ].join("\n");
  expect(printed).not.toContain("MADE_UP");
  expect(printed).toContain(
    '4     return login(password="…")\nSecrets are masked as … on line 4: do not edit by this text.',
  );
  expect(printed).toContain('sign(apiKey: "…", mode: "fast")');
});
