// Claude Code has two installs, since in a linked worktree its hooks and its servers are read from different checkouts.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import type { Repo } from "../../core/git/locate.ts";
import { hooksPart } from "../agent/install/hooks-part.ts";
import { readJson, removeIn, setIn } from "../agent/install/json-text.ts";
import { keepPrivately, stateFolder } from "../agent/install/receipt.ts";
import { jsonTable, serverPart } from "../agent/install/server-part.ts";
import type { Part, Setup } from "../agent/install/setup.ts";
import { type HookEntry, readSettings } from "../agent/settings.ts";
import {
  callOf,
  globalSettingsFile,
  isOurStatusLine,
  isOurs,
  LOCAL_SETTINGS,
  ourHooks,
  ourStatusLine,
} from "./registration.ts";

export const settingsFileOf = (repo: Repo | undefined): string =>
  repo ? path.join(repo.root, LOCAL_SETTINGS) : globalSettingsFile();

/** The user's own status line waits here, to come back when ours is uninstalled. */
export const displacedFileOf = (repo: Repo | undefined): string =>
  repo
    ? path.join(stateFolder(repo), "settings.local.json.backup-statusline")
    : `${globalSettingsFile()}.orch-backup-statusline`;

export const claudeServer: Setup = {
  name: "claude",
  title: "Claude Code",
  parts(repo) {
    const global = path.resolve(process.env.CLAUDE_CONFIG_DIR || os.homedir(), ".claude.json");
    return [
      serverPart({ file: repo ? path.join(repo.root, ".mcp.json") : global, table: jsonTable("mcpServers", "plain") }),
    ];
  },
  trust: (repo) =>
    repo ? ["Claude Code will ask whether you trust this folder, and whether to use the orch server."] : [],
};

export function claudeHooks({ statusLine = false } = {}): Setup {
  return {
    name: "claude-hooks",
    title: "Claude Code",
    parts(repo) {
      const programOf = (entry: HookEntry | undefined) => (isOurs(entry) ? callOf(entry).slice(0, 2) : undefined);
      const hooks = hooksPart({ file: settingsFileOf(repo), dialect: "plain", groups: () => ourHooks(), programOf });
      return [{ ...hooks, audience: "personal" }, statusLinePart(repo, statusLine)];
    },
    trust: () => [],
  };
}

/** @param isWanted Without it, a status line of ours is brought up to date, and any other is left. */
function statusLinePart(repo: Repo | undefined, isWanted: boolean): Part {
  const displaced = displacedFileOf(repo);
  const lineIn = (text: string) => readJson(text, "plain").statusLine as HookEntry | undefined;
  return {
    name: "status line",
    file: settingsFileOf(repo),
    add(text) {
      const line = lineIn(text);
      if (!isOurStatusLine(line)) {
        if (!isWanted) return text;
        if (line) keepPrivately(displaced, JSON.stringify({ statusLine: line }));
        else fs.rmSync(displaced, { force: true });
      }
      return setIn(text, ["statusLine"], ourStatusLine());
    },
    remove(text) {
      if (!isOurStatusLine(lineIn(text))) return text;
      const { statusLine } = readSettings(displaced).settings;
      return statusLine ? setIn(text, ["statusLine"], statusLine) : removeIn(text, ["statusLine"]);
    },
    programIn: (text) => (isOurStatusLine(lineIn(text)) ? callOf(lineIn(text)).slice(0, 2) : undefined),
  };
}
