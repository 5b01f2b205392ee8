import { spawnSync } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { messageOf, UserError } from "../../core/errors.ts";
import { attempt } from "../../core/files.ts";
import { locateRepo, type Repo } from "../../core/git/locate.ts";
import { programPath } from "../../core/programs.ts";
import { isInstalled, naming, readExactly } from "../agent/install/files.ts";
import { hooksPart } from "../agent/install/hooks-part.ts";
import { readJson, removeIn, setIn } from "../agent/install/json-text.ts";
import { personalProgram } from "../agent/install/program.ts";
import { jsonTable, serverPart } from "../agent/install/server-part.ts";
import type { Part, Program, Setup } from "../agent/install/setup.ts";
import { asObject } from "../agent/json.ts";
import { mainCheckoutOr } from "../agent/main-checkout.ts";
import { hookProgram, ourHooks, ourStatusLine, programOfHook, programOfStatusLine } from "./entries.ts";
import { globalSettingsFile, LOCAL_SETTINGS, settingsFiles } from "./registration.ts";

export const claudeSetup: Setup = {
  name: "claude",
  title: "Claude Code",
  flags: { statusline: "also use `orch statusline`, in place of your own" },
  parts(repo, flags) {
    // In a linked worktree, the client reads the worktree's servers, but the main checkout's local settings.
    const checkout = repo && (locateRepo(mainCheckoutOr(repo.root)) ?? repo);
    const settings = checkout ? path.join(checkout.root, LOCAL_SETTINGS) : globalSettingsFile();
    const servers = repo
      ? path.join(repo.root, ".mcp.json")
      : path.resolve(process.env.CLAUDE_CONFIG_DIR || os.homedir(), ".claude.json");
    const statusLine = { ...statusLinePart(settings), checkout };
    return [
      { ...hooksIn(settings), checkout, isPersonal: true, isBackedUp: true, program: hookProgram() },
      ...(flags?.statusline || isInstalled(statusLine) ? [statusLine] : []),
      { ...serverPart({ file: servers, table: jsonTable("mcpServers", "plain") }), isOptional: true },
    ];
  },
  trust: (repo) =>
    repo ? ["Claude Code will ask whether you trust this folder, and whether to use the orch server."] : [],
  obstacles: (repo) => [...unreadSettings(repo), ...doubledHooks(repo), ...disabledHooks(repo)],
  verify() {
    const hooks = ourHooks();
    for (const [event, { entry }] of Object.entries(hooks)) runOnce(event, entry.command);
    return Object.keys(hooks);
  },
};

const hooksIn = (file: string): Part =>
  hooksPart({ file, dialect: "plain", hooks: ourHooks, programOf: programOfHook });

/** Each settings file from which a session in this folder runs our hooks, with the program that it names. */
export function registeredHooks(folder: string): { file: string; program: Program }[] {
  return settingsFiles(folder).flatMap((file) => {
    const program = attempt(() => hooksIn(file).programIn(readExactly(file) ?? ""));
    return program ? { file, program } : [];
  });
}

function statusLinePart(file: string): Part {
  const lineIn = (text: string) => readJson(text, "plain").statusLine;
  const programIn = (text: string) => programOfStatusLine(asObject(lineIn(text)).command);
  return {
    name: "status line",
    file,
    program: personalProgram(),
    add(text, program) {
      const line = ourStatusLine(program);
      return programIn(text) ? setIn(text, ["statusLine", "command"], line.command) : setIn(text, ["statusLine"], line);
    },
    remove(text, original = "") {
      if (!programIn(text)) return text;
      const own = lineIn(original);
      return own ? setIn(text, ["statusLine"], own) : removeIn(text, ["statusLine"]);
    },
    programIn,
  };
}

const readSettings = (file: string) => naming(file, () => readJson(readExactly(file) ?? "", "plain"));

function unreadSettings({ root }: Repo): string[] {
  return settingsFiles(root).flatMap((file) => {
    try {
      readSettings(file);
      return [];
    } catch (error) {
      return `Claude Code ignores all of a file that does not parse. ${messageOf(error)}`;
    }
  });
}

/** The client takes two hooks for one only if they are written alike. */
function doubledHooks({ root }: Repo): string[] {
  const registered = registeredHooks(root);
  if (new Set(registered.map(({ program }) => program.join("\0"))).size < 2) return [];
  const files = registered.map(({ file }) => file).join(" and ");
  return [
    `Claude Code hooks run twice, from different paths in ${files}. Run \`orch uninstall claude\`, then install once.`,
  ];
}

function disabledHooks({ root }: Repo): string[] {
  const switchIn = (file: string) => attempt(() => readSettings(file).disableAllHooks);
  const decider = settingsFiles(root).findLast((file) => switchIn(file) !== undefined);
  return decider && switchIn(decider)
    ? [`Claude Code hooks are disabled. Remove disableAllHooks from ${decider}.`]
    : [];
}

/** Runs a hook as the client would. It has no session, so it starts no task and uses up no handoff. */
function runOnce(event: string, command: string): void {
  const shell = process.platform === "win32" ? programPath("powershell") : true;
  const input = JSON.stringify({ hook_event_name: event, cwd: os.tmpdir() });
  const { status, stderr, error } = spawnSync(command, { shell, input, encoding: "utf8", timeout: 20_000 });
  if (status === 0) return;
  throw new UserError(
    `the ${event} hook is registered, but does not run: ${error?.message ?? stderr.trim()}`,
    "Reinstall orchestration-kit, then run `orch install claude` again.",
  );
}
