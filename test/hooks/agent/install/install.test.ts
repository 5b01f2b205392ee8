import fs from "node:fs";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { initialisedRepo, orchScript, repoWith } from "../../../support/repo.ts";

const NAMES = ["claude", "codex", "gemini", "opencode", "copilot", "cursor"];
const forAll = (command, flags = "") => NAMES.map((name) => `orch ${command} ${name} ${flags}`).join(" && ");

/** Every folder, and every file with its hash, but for git's own and the backups of Claude Code's settings. */
const everything = (folder) =>
  folder.sh(`find . -name .git -prune -o -name .local -prune -o -type f -exec sha1sum {} + -o -print | sort`);

const OWN_HOOKS = '"hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "say done" }] }] }';
const USERS_FILES = {
  ".mcp.json": '{"mcpServers":{}}',
  ".codex/hooks.json": `{\n    ${OWN_HOOKS}\n}\n`,
  ".codex/config.toml": '# note 1\nmodel = "x" # note 2\n\n# note 3\n[mcp_servers.other]\ncommand = "other"\n# note 4',
  ".gemini/settings.json": `// note 5\n{\n\t${OWN_HOOKS}, // note 6\n\t"ui": {} // note 7\n}\n`,
  "opencode.jsonc": '{\n  "mcp": {\n    // note 8\n  },\n}\n',
  "AGENTS.md": "# note 9\n\nUse tabs, café.",
  ".github/copilot-instructions.md": "note 10\n\n\n",
  ".github/mcp.json": "{\n}\n",
  ".cursor/mcp.json": "",
};
const usersFiles = (save) => Object.fromEntries(Object.entries(USERS_FILES).map(([name, text]) => [name, save(text)]));
const notesIn = (repo) => Object.keys(USERS_FILES).flatMap((name) => repo.read(name).match(/note \d+/g) ?? []);

test.each(["", "--global"])(
  "from nothing, install %s passes status, commits no path, and is undone exactly",
  (flag) => {
    const repo = initialisedRepo({ "a.py": "" });
    const state = () => [everything(repo), everything(repo.at(repo.env.HOME)), repo.read(".git/info/exclude")];
    const before = state();
    expect(repo.sh(forAll("install", flag))).toContain("type /hooks");
    const status = repo.sh("orch status");
    expect(status).not.toContain("!!");
    expect(status.match(/^ok .* has our/gm)).toHaveLength(NAMES.length);
    expect(repo.try(`git grep --untracked -lF '${orchScript}'`).stdout).toBe("");

    const installed = state();
    expect(repo.sh(forAll("install", flag))).not.toMatch(/Created|Changed/);
    expect(state()).toEqual(installed);
    repo.sh(forAll("uninstall", flag));
    expect(state()).toEqual(before);
  },
);

describe.each([
  ["as written", (text) => text, []],
  [
    "with a byte order mark and CRLF",
    (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    [".codex/hooks.json", ".gemini/settings.json", ".github/mcp.json"],
  ],
])("committed files, %s", (_, save, unreadable) => {
  test("keep their comments and line ends, name no path, and come back byte for byte", () => {
    const repo = initialisedRepo(usersFiles(save));
    const notes = notesIn(repo);
    const faults = unreadable.map((file) => expect.stringContaining(`${file} starts with a byte order mark`));
    for (const command of [forAll("install"), "orch status"])
      expect(repo.sh(command).match(/^!!.*/gm) ?? []).toEqual(faults);
    expect(notesIn(repo)).toEqual(notes);
    expect(repo.sh("git diff --name-only").split("\n")).toEqual(Object.keys(USERS_FILES).sort());
    expect(repo.sh("git diff")).not.toContain(orchScript);
    expect(repo.sh("git ls-files --eol")).not.toContain("w/mixed");
    expect(parseToml(repo.read(".codex/config.toml").trim()).mcp_servers).toMatchObject({
      other: { command: "other" },
      orch: { command: "orch", args: ["mcp", "--tools", "queries"] },
    });
    repo.sh(forAll("uninstall"));
    expect(repo.sh("git status --porcelain")).toBe("");
  });
});

test("what the user and the client add after an install outlasts the uninstall", () => {
  const repo = initialisedRepo({ "AGENTS.md": "first\n" });
  repo.sh("orch install codex && orch install gemini && orch install opencode");
  const trust = '\n# mine\n[projects."/a"]\ntrust_level = "trusted"\n';
  fs.appendFileSync(repo.path(".codex/config.toml"), trust);
  fs.appendFileSync(repo.path("AGENTS.md"), "\nlast\n");
  repo.write({ ".gemini/settings.json": repo.read(".gemini/settings.json").replace("{", '{\n  "ui": {}, // mine') });
  repo.sh("orch install gemini && orch uninstall codex && orch uninstall gemini && orch uninstall opencode");
  expect(repo.read(".codex/config.toml")).toBe(trust);
  expect(repo.read("AGENTS.md")).toBe("first\n\nlast\n");
  expect(repo.read(".gemini/settings.json")).toBe('{\n  "ui": {} // mine\n}\n');
  expect(repo.sh("git status --porcelain -uall")).toBe("M AGENTS.md\n?? .codex/config.toml\n?? .gemini/settings.json");
});

test("a teammate's clone can uninstall what was committed, and its hooks let calls through where orch is missing", () => {
  const repo = initialisedRepo({ ".gemini/settings.json": '{\n  "ui": {}\n}\n' });
  repo.sh("orch install gemini && git commit -qam agent && git clone -q . ../clone");
  const clone = repo.at("../clone");
  const [{ command }] = JSON.parse(clone.read(".gemini/settings.json")).hooks.BeforeTool[0].hooks;
  expect(clone.try(`PATH=/nowhere /bin/sh -c '${command}'`)).toMatchObject({ status: 0, stdout: "" });
  expect(clone.sh("orch status")).toContain("!! Gemini CLI's hooks do nothing in this clone yet");
  expect(clone.sh("orch uninstall gemini > /dev/null && git diff HEAD~")).toBe("");
});

test("committed settings run the repo's own copy from any folder, with no orch on PATH", () => {
  const repo = initialisedRepo({ ".gemini/settings.json": "{}\n", ".cursor/mcp.json": "{}\n", "src/a.py": "" });
  repo.dependOnPackage();
  repo.sh("orch install gemini && orch install cursor");
  expect(repo.sh("orch status")).not.toContain("!!");
  const [{ command }] = JSON.parse(repo.read(".gemini/settings.json")).hooks.BeforeAgent[0].hooks;
  const event = JSON.stringify({
    hook_event_name: "BeforeAgent",
    session_id: "s",
    cwd: repo.root,
    prompt: "fix the bug in a.py",
  });
  expect(repo.sh(`cd src && PATH='${process.env.PATH}'; echo '${event}' | ${command}`)).toContain("Workflow: bugfix");

  const [script] = JSON.parse(repo.read(".cursor/mcp.json")).mcpServers.orch.args;
  expect(repo.sh(`workspaceFolder='${repo.root}' && cd / && node "${script}" --version`)).toBe(
    repo.sh("orch --version"),
  );
  expect(repo.sh("orch uninstall gemini > /dev/null && orch uninstall cursor > /dev/null && git diff")).toBe("");
});

test("status says when committed settings run a copy that is missing or too old", () => {
  const repo = initialisedRepo({ ".gemini/settings.json": "{}\n", ".cursor/mcp.json": "{}\n" });
  repo.dependOnPackage();
  repo.sh("orch install gemini && orch install cursor && rm node_modules/orchestration-kit");
  const faults = () => repo.sh("orch status").match(/(?<=^!! )[\w ]+(?=: .*missing or too old)/gm);
  expect(new Set(faults())).toEqual(new Set(["Gemini CLI", "Cursor"]));
  repo.write({ "node_modules/orchestration-kit/package.json": '{ "exports": { ".": "./index.js" } }' });
  expect(faults()).toContain("Gemini CLI");
});

test("a server that the user registered stays as it is, in the repo or for all repos", () => {
  const own = '{ "mcpServers": { "orch": { "command": "orch", "args": ["mcp"] } } }';
  const repo = initialisedRepo({ ".mcp.json": own });
  repo.at(repo.env.HOME).write({ ".codex/config.toml": '[mcp_servers.orchestration-kit]\ncommand = "orch"\n' });
  expect(repo.sh("orch install claude && orch install codex").match(/Kept the MCP server/g)).toHaveLength(2);
  expect(repo.has(".codex/config.toml")).toBe(false);
  expect(repo.sh("orch status")).not.toContain("!!");
  repo.sh("orch uninstall claude");
  expect(repo.read(".mcp.json")).toBe(own);
});

test("status finds a moved Node, a lost part and disabled hooks. Install mends two, and keeps the user's choice of tools", () => {
  const repo = initialisedRepo({ ".gitignore": ".codex\n" });
  repo.sh("orch install codex && orch install copilot && rm .github/hooks/orch.json");
  const config = repo.read(".codex/config.toml").replace(process.execPath, "/old/node").replace('"queries"', '"all"');
  repo.write({ ".codex/config.toml": `features.hooks = false\n${config}` });
  expect(repo.sh("orch status").match(/^!!.*/gm)).toEqual([
    expect.stringMatching(/config\.toml runs \/old\/node, which is gone\. Run `orch install codex`/),
    expect.stringContaining("Remove features.hooks"),
    expect.stringMatching(/orch\.json lacks our hooks\. Run `orch install copilot`/),
  ]);
  expect(repo.sh("orch install codex")).toContain("!! Codex's hooks are disabled");
  expect(repo.sh("orch install copilot && orch status").match(/^!!/gm)).toHaveLength(1);
  expect(parseToml(repo.read(".codex/config.toml")).mcp_servers.orch).toMatchObject({
    command: process.execPath,
    args: [orchScript, "mcp", "--tools", "all"],
  });
});

test.each([
  ["codex", ".codex/config.toml", "a = 1\nmodel = ", "line 2"],
  ["codex", ".codex/config.toml", 'mcp_servers = { a = { command = "a" } }', "a table of its own"],
  ["codex", ".codex/hooks.json", "{\n// why\n}", "a comment, which the client does not allow, on line 2"],
  ["gemini", ".gemini/settings.json", '{ "mcpServers": [] }', "must be a table of names"],
  ["gemini", ".gemini/settings.json", '{ "ui": {}, }', "a trailing comma, which the client does not allow"],
  ["cursor", ".cursor/mcp.json", '{\n"a": 1', "close brace expected on line 2"],
  ["gemini", ".gemini/settings.json", Buffer.from("\uFEFF{}", "utf16le"), "is not UTF-8"],
  ["opencode", "AGENTS.md", "<!-- orch install opencode -->\nmine", "but no"],
  ["copilot", ".github/mcp.json", "// why\n{}", "a comment, which the client does not allow, on line 1"],
  ["opencode", ".opencode/plugins/orch.js", "export default {};", "a file of its own"],
])("install %s refuses a bad %s, and writes nothing", (name, file, content, cause) => {
  const repo = repoWith({ [file]: content });
  const { status, stderr } = repo.try(`orch install ${name}`);
  expect(status).toBe(1);
  for (const part of [file, cause]) expect(stderr).toContain(part);
  expect(repo.sh("git status --porcelain --ignored")).toBe("");
});

test("a read-only file stops an install and an uninstall before any file has changed", () => {
  const repo = repoWith({ ".codex/config.toml": 'model = "x"\n' });
  for (const command of ["orch install codex", "orch uninstall codex"]) {
    const before = everything(repo);
    const refusal = repo.try(`chmod a-w .codex/config.toml && ${command}`);
    expect(refusal).toMatchObject({ status: 1, stderr: expect.stringContaining("config.toml is read-only") });
    expect(everything(repo)).toBe(before);
    repo.sh(`chmod u+w .codex/config.toml && ${command}`);
  }
  expect(repo.sh("git status --porcelain --ignored")).toBe("");
});

test("a null in place of the servers counts as none, and comes back", () => {
  const repo = repoWith({ ".cursor/mcp.json": '{ "mcpServers": null }' });
  repo.sh("orch install cursor");
  expect(JSON.parse(repo.read(".cursor/mcp.json")).mcpServers.orch.command).toBe("orch");
  expect(repo.sh("orch uninstall cursor > /dev/null; git status --porcelain")).toBe("");
});

test.each(["5", '{ ".cursor/mcp.json": { "original": 5, "stripped": "{}\\n", "folders": 0 } }'])(
  "with %s for the install's record, an uninstall still takes our entries out",
  (record) => {
    const repo = repoWith({ ".cursor/mcp.json": "{}\n" });
    repo.sh("orch install cursor");
    repo.write({ ".git/orchestration-records/installed-cursor.json": record });
    expect(repo.sh("orch uninstall cursor > /dev/null; git status --porcelain")).toBe("");
  },
);

test.each(["install vim", "uninstall vim", "install --global codex"])("orch %s lists the clients", (words) => {
  const refusal = repoWith({ "a.py": "" }).try(`orch ${words}`);
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining(NAMES.join(", ")) });
});

test("a broken .mcp.json is reported, and does not keep Claude Code from its hooks", () => {
  const repo = repoWith({ ".mcp.json": "{" });
  expect(repo.sh("orch install claude")).toMatch(/Created .*\(hooks\)[\s\S]*!! .*\.mcp\.json cannot be used/);
  expect(repo.read(".mcp.json")).toBe("{");
});

test("instructions follow a link inside the repo, and never hide a CLAUDE.md from OpenCode", () => {
  const repo = repoWith({ "CLAUDE.md": "mine\n" });
  repo.sh("mkdir .github && ln -s ../CLAUDE.md .github/copilot-instructions.md && git add . && git commit -qm link");
  repo.sh("orch install opencode && orch install copilot");
  expect(repo.sh("git status --porcelain -uno")).toBe("M CLAUDE.md");
  expect(repo.sh("orch uninstall opencode > /dev/null; grep -- '<!-- orch' CLAUDE.md")).toBe(
    "<!-- orch install copilot -->",
  );
  expect(repo.sh("orch uninstall copilot > /dev/null; git status --porcelain --ignored")).toBe("");
});

test("an uninstall in one worktree leaves another's files ignored", () => {
  const repo = initialisedRepo({ "a.py": "" });
  repo.sh("git worktree add -q ../side && orch install opencode");
  repo.at("../side").sh("orch install opencode && orch uninstall opencode");
  expect(repo.sh("git status --porcelain --ignored .opencode")).toBe("!! .opencode/");
});

test("in a linked worktree, Codex is not reported as working until the main checkout has the hooks", () => {
  const repo = initialisedRepo({ "a.py": "" });
  repo.sh("git worktree add -q ../side");
  const side = repo.at("../side");
  for (const command of ["orch install codex", "orch status"])
    expect(side.sh(command)).toContain(`Run \`orch install codex\` in ${repo.root} too`);
  repo.sh("orch install codex");
  expect(side.sh("orch status")).toContain("ok Codex has our hooks");
});

test("a file that .gitignore keeps in with `!` names no path, since git could not be told to ignore it", () => {
  const repo = initialisedRepo({ ".gitignore": ".gemini/*\n!.gemini/settings.json\n!*.js\n" });
  const report = repo.sh("orch install gemini && orch install opencode");
  expect(report).toContain("settings.json (hooks, MCP server). It can be committed.");
  expect(report).not.toContain("!!");
  expect(repo.try(`git grep --untracked -lF '${orchScript}'`).stdout).toBe("");
  expect(repo.sh("(orch uninstall gemini && orch uninstall opencode) > /dev/null; git status --porcelain")).toBe("");
});

test("status finds a path of this machine on its way into a commit, and install takes it out", () => {
  const repo = initialisedRepo({ ".gitignore": ".gemini\n" });
  expect(repo.sh("orch install gemini && git add -f .gemini && orch status")).toMatch(
    /!! .*settings\.json names paths of this machine, and git would commit it\. Run `orch install gemini`/,
  );
  expect(repo.sh("orch install gemini && orch status")).not.toContain("!!");
  expect(repo.read(".gemini/settings.json")).not.toContain(orchScript);
});

test("Gemini's options among its events stay, and hooks that it skips by name are reported", () => {
  const settings = '{ "hooks": { "enabled": true, "disabled": ["x"] }, "hooksConfig": { "disabled": ["orch"] } }';
  const repo = initialisedRepo({ ".gemini/settings.json": settings });
  expect(repo.sh("orch install gemini")).toContain('!! Gemini CLI skips our hooks. Remove "orch" from');
  expect(JSON.parse(repo.read(".gemini/settings.json")).hooks).toMatchObject({ enabled: true, disabled: ["x"] });
  expect(repo.sh("orch uninstall gemini > /dev/null; git status --porcelain")).toBe("");
});

test("in a repo of dotfiles, the global install is not taken for the repo's", () => {
  const repo = initialisedRepo({ "a.py": "" });
  const atHome = (command) => repo.try(`export CODEX_HOME="$PWD/.codex"; ${command}`);
  expect(atHome("orch install codex --global && orch status").stdout).not.toContain("!!");
  const hooks = repo.read(".codex/hooks.json");
  for (const command of ["orch install codex", "orch uninstall codex"])
    expect(atHome(command)).toMatchObject({ status: 1, stderr: expect.stringContaining("Add --global") });
  expect(repo.read(".codex/hooks.json")).toBe(hooks);
});

test("only personal files are hidden from git, so a pull cannot overwrite shared settings", () => {
  const repo = initialisedRepo({ "a.py": "" });
  repo.sh(forAll("install"));
  expect(repo.sh("git ls-files --others --ignored --exclude-standard ':!.orchestration'").split("\n")).toEqual([
    ".claude/settings.local.json",
    ".opencode/plugins/orch.js",
  ]);
});

test("shared settings that an earlier install hid are reported, and installing again shows them to git", () => {
  const repo = initialisedRepo({ "a.py": "" });
  const block = (label, ...rules) =>
    [`# orch install (${label})`, ...rules, `# end of orch install (${label})`, ""].join("\n");
  const list = `mine\n\n${block("opencode", "/.opencode/plugins/orch.js", "/opencode.json")}`;
  repo.sh("orch install opencode");
  repo.write({ ".git/info/exclude": `${list}\n${block("opencode, gone", "/opencode.json")}` });
  expect(repo.sh("orch status")).toMatch(/!! .*opencode\.json is hidden from git/);
  expect(repo.sh("orch install opencode")).not.toContain("!!");
  expect(repo.read(".git/info/exclude")).toBe(list.replace("/opencode.json\n", ""));
});

test.each([
  ["claude", ".claude/settings.local.json", "PreToolUse", "timeout"],
  ["codex", ".codex/hooks.json", "PreToolUse", "timeout"],
  ["gemini", ".gemini/settings.json", "BeforeTool", "timeout"],
  ["copilot", ".github/hooks/orch.json", "preToolUse", "timeoutSec"],
])("%s keeps a timeout that the user raised, and a hook that the user put beside ours", (name, file, event, key) => {
  const repo = initialisedRepo({ "a.py": "" });
  const entriesIn = ({ hooks }) => hooks[event][0].hooks ?? hooks[event];
  const own = { type: "command", command: "say done" };
  repo.sh(`orch install ${name}`);
  const settings = JSON.parse(repo.read(file));
  Object.assign(entriesIn(settings)[0], { [key]: 99_000, comment: "slow disk" });
  entriesIn(settings).push(own);
  repo.write({ [file]: JSON.stringify(settings) });

  expect(repo.sh(`orch status && orch install ${name}`)).not.toContain("!!");
  expect(JSON.parse(repo.read(file))).toEqual(settings);
  repo.sh(`orch uninstall ${name}`);
  expect(entriesIn(JSON.parse(repo.read(file)))).toEqual([own]);
});

test("our hook leaves a group of the user's whose matcher is not ours, and takes its timeout along", () => {
  const repo = initialisedRepo({ "a.py": "" });
  const own = { type: "command", command: "say done" };
  const settings = repo.json("orch install codex > /dev/null; cat .codex/hooks.json");
  const [ours] = settings.hooks.PreToolUse;
  ours.hooks[0].timeout = 90;
  settings.hooks.PreToolUse = [{ matcher: "Edit", hooks: [...ours.hooks, own] }];
  repo.write({ ".codex/hooks.json": JSON.stringify(settings) });
  const { hooks } = repo.json("orch install codex > /dev/null; cat .codex/hooks.json");
  expect(hooks.PreToolUse).toEqual([{ matcher: "Edit", hooks: [own] }, ours]);
});

test("Copilot's install says that its content exclusions cannot be seen", () => {
  expect(repoWith({ "a.py": "" }).sh("orch install copilot --global")).toContain(
    "cannot see Copilot's content exclusions",
  );
});
