import path from "node:path";
import type { Repo } from "../../core/git/locate.ts";
import { readExactly } from "../agent/install/files.ts";
import { hooksPart } from "../agent/install/hooks-part.ts";
import { readJson } from "../agent/install/json-text.ts";
import { hookLine, hookWords } from "../agent/install/program.ts";
import { jsonTable, serverPart } from "../agent/install/server-part.ts";
import type { Program, Setup } from "../agent/install/setup.ts";
import { asObject } from "../agent/json.ts";
import { globalSettingsFile, SETTINGS } from "./places.ts";
import { WATCHED_TOOLS } from "./tools.ts";

const EVENTS = ["SessionStart", "BeforeAgent", "BeforeTool", "AfterTool", "AfterAgent"];
/** Earlier versions kept these beside the events, and the client still passes over them there. */
const OPTIONS = ["enabled", "disabled", "notifications"];
const HOOK_NAME = "orch";
const TIMEOUT_MS = 20_000;

const fileOf = (repo: Repo | undefined): string => (repo ? path.join(repo.root, SETTINGS) : globalSettingsFile());

export const geminiSetup: Setup = {
  name: "gemini",
  title: "Gemini CLI",
  parts: (repo) => [
    {
      ...hooksPart({
        file: fileOf(repo),
        dialect: "comments",
        options: OPTIONS,
        hooks: (program) => hooks(program, repo),
      }),
      failsOnByteOrderMark: true,
    },
    serverPart({ file: fileOf(repo), table: jsonTable("mcpServers", "comments") }),
  ],
  trust: (repo) => [
    "Gemini CLI will ask whether you trust the folder, and uses the hooks and the server only if you do.",
    ...(repo ? ["It warns once that the project has new hooks."] : []),
  ],
  obstacles(repo) {
    const configs = [...new Set([fileOf(undefined), fileOf(repo)])].map((file) => {
      const { enabled, disabled } = asObject(readJson(readExactly(file) ?? "", "comments").hooksConfig);
      return { file, enabled, disabled };
    });
    const decider = configs.findLast(({ enabled }) => enabled !== undefined);
    const isOff = decider && !decider.enabled;
    return [
      ...(isOff ? [`Gemini CLI's hooks are disabled. Remove hooksConfig.enabled from ${decider.file}.`] : []),
      ...configs
        .filter(({ disabled }) => [disabled].flat().includes(HOOK_NAME))
        .map(({ file }) => `Gemini CLI skips our hooks. Remove "${HOOK_NAME}" from hooksConfig.disabled in ${file}.`),
    ];
  },
};

function hooks(program: Program, repo: Repo | undefined) {
  const entries = EVENTS.map((event) => {
    const command = hookLine(program, [...hookWords("gemini", repo), event]);
    // The client shows a hook's name while it runs, and otherwise its whole command.
    const entry = { name: HOOK_NAME, type: "command", command, timeout: TIMEOUT_MS };
    return [event, { matcher: event === "BeforeTool" ? WATCHED_TOOLS : undefined, entry }];
  });
  return Object.fromEntries(entries);
}
